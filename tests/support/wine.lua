-- Under Wine, the specs start programs and check files with the host's shell and tools.
local lfs = require "lfs"
local system = require "system"

local wine = {}

-- A path that Wine's drive Z: and the host read alike.
function wine.temporary_name() return ("/tmp/spec-%.7f-%p"):format(system.monotime(), {}) end

local function is_soon_there(path)
  local last = system.monotime() + 10
  repeat
    system.sleep(0.002)
  until lfs.attributes(path) or system.monotime() > last
  return lfs.attributes(path) ~= nil
end

-- Gives a line's exit status and output. Wine can start the shell, but cannot wait for it.
function wine.run(line)
  local stem = wine.temporary_name()
  local here = lfs.currentdir():sub(3):gsub("\\", "/")
  local script = assert(io.open(stem, "wb"))
  local text = "cd '%s'; { (%s\n); echo status $?; } </dev/null >$0.out; rm $0"
  script:write(text:format(here, line))
  script:close()
  local tries = 0
  repeat -- on a busy machine, Wine now and then fails to start it
    tries = tries + 1
    assert(tries <= 3, "Wine cannot start the host's shell")
    os.execute("start /unix /bin/sh " .. stem)
  until is_soon_there(stem .. ".out")
  while lfs.attributes(stem) do
    system.sleep(0.002)
  end
  local result = assert(io.open(stem .. ".out", "rb"))
  local output, status = result:read("a"):match "^(.*)status (%d+)\n$"
  result:close()
  os.remove(stem .. ".out")
  return tonumber(status), output
end

return wine
