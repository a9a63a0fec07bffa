-- Reads the command line.
local argparse = require "argparse"
local core = require "mpmrt.core"
local frames = require "mpmrt.output.frames"
local usage = require "mpmrt.base.usage"
local video = require "mpmrt.output.video"

---@class mpmrt.Arguments: mpmrt.Options
---@field words string[] what is neither an option nor name=value
---@field names string[] of each name=value, in order
---@field argv string[] the whole command line
---@field rest string[] what follows --
---@field code string?
---@field interactive boolean?
---@field case integer? in a process that a sweep started, the case to run
---@field outcome string? in such a process, the file for the case's results
---@field local_rank integer? in such a process under mpirun, which GPU to use
---@field jobs integer how many cases of a sweep run at once
---@field device integer?
---@field headless boolean?

local FORMATS = frames.FORMATS
local MAX_JOBS = 256

local SYNOPSIS = [=[
Usage: mpmrt SCENE [name=value ...] [options] [-- script arguments]
       mpmrt list                  show the bundled scenes
       mpmrt info                  show the device, its limits and the version
       mpmrt test [busted args]    run busted specs inside the runtime
       mpmrt sweep SCENE name=a,b,c name=start:end:step ... [--jobs N] [--out DIR]
                                   run every combination, into DIR/sweep.csv
       mpmrt -e CODE
       mpmrt -i [SCENE]]=]

---@param option string
---@param noun string
---@param accept fun(number: number): number?
---@return fun(text: string): number?, string?
local function number_for(option, noun, accept)
  return function(text)
    local number = tonumber(text)
    number = number and number >= 0 and number < math.huge and accept(number) or nil
    return number, ("%s must be %s of at least 0, but is '%s'"):format(option, noun, text)
  end
end

---@param text string
---@return table<string, boolean>?, string?
local function to_formats(text)
  local formats = {}
  for name in (text .. ","):gmatch "%s*(.-)%s*," do
    formats[name:lower()] = true
    if not (" " .. table.concat(FORMATS, " ") .. " "):find(" " .. name:lower() .. " ", 1, true) then
      return nil, core.unknown("export format", name, FORMATS)
    end
  end
  return formats
end

---@param path string
---@return string?, string?
local function to_video(path)
  if video.ENCODINGS[path:lower():match "%.(%w+)$"] then return path end
  return nil, ("--video needs a name that ends in .mp4 or .gif, but has '%s'"):format(path)
end

---@param text string
---@return integer?, string?
local function to_interval(text)
  local count = math.tointeger(tonumber(text) or 0)
  if count and count >= 1 then return count end
  return nil,
    ("--checkpoint must be a whole number of frames, at least 1, but is '%s'"):format(text)
end

---@param text string
---@return integer?, string?
local function to_jobs(text)
  local count = math.tointeger(tonumber(text) or 0)
  if count and count >= 1 and count <= MAX_JOBS then return count end
  return nil, ("--jobs must be a whole number from 1 to %d, but is '%s'"):format(MAX_JOBS, text)
end

---@param parser table
local function add_output_options(parser)
  parser
    :option("--export", "Write every frame: " .. table.concat(FORMATS, ",") .. ".")
    :argname("FORMATS")
    :convert(to_formats)
  parser:option("--fields", "Export these fields, such as position,stress."):argname "NAMES"
  parser
    :option("--video", "Write the frames as a film, .mp4 or .gif.")
    :argname("FILE")
    :convert(to_video)
  parser
    :option("--checkpoint", "Save every N frames, at the end, and on Ctrl-C.")
    :argname("N")
    :convert(to_interval)
  parser:flag("--resume", "Go on from the newest good checkpoint.")
end

---@param parser table
local function add_sandbox_options(parser)
  parser:flag(
    "--sandbox",
    "Run a stranger's scene: it reads only beside itself, writes only under --out."
  )
  parser
    :option("--max-memory", "The sandbox's Lua memory; 500 by default.")
    :argname("MB")
    :convert(number_for("--max-memory", "a number", tonumber))
  parser
    :option("--max-instructions", "The sandbox's Lua instructions; 1e9 by default.")
    :argname("N")
    :convert(number_for("--max-instructions", "a number", tonumber))
end

---@param parsed table
---@return table? limits
local function sandbox_of(parsed)
  local limits = { max_memory = parsed.max_memory, max_instructions = parsed.max_instructions }
  if not parsed.sandbox and next(limits) then
    usage.fail "--max-memory and --max-instructions go with --sandbox"
  end
  if parsed.sandbox and parsed.interactive then
    usage.fail "the prompt has no sandbox: leave out -i"
  end
  return parsed.sandbox and limits
end

---@return table
local function make_parser()
  local parser = argparse("mpmrt", "Simulates liquids and solids on the GPU."):usage(SYNOPSIS)
  parser:epilog "Exit status: 0 done, 1 error, 2 usage, 3 no usable OpenGL, 130 interrupted."
  parser
    :argument("words", "A Lua file or a bundled scene's name, and its parameters.")
    :args("*")
    :argname "SCENE"
  parser
    :option("-e", "Run this Lua code; the module is in the global mpm.")
    :target("code")
    :argname "CODE"
  parser:flag("-i", "Give a Lua prompt, after the scene if there is one."):target "interactive"
  parser:flag("--headless", "Open no window.")
  parser
    :option("--duration", "Simulate this many seconds.")
    :argname("S")
    :convert(number_for("--duration", "a number", tonumber))
  parser
    :option("--frames", "Simulate this many frames.")
    :argname("N")
    :convert(number_for("--frames", "a whole number", math.tointeger))
  parser
    :option("--out", "Write exports, checkpoints and sweep.csv into this folder.", "out")
    :argname "DIR"
  parser:option("--jobs", "Run this many cases of a sweep at once."):argname("N"):convert(to_jobs)
  add_output_options(parser)
  add_sandbox_options(parser)
  parser:flag("--profile", "Print GPU time by pass at the end.")
  parser:flag("--quiet", "Print no progress.")
  parser
    :option("--device", "Run on this EGL device, from 0, without a window.")
    :argname("N")
    :convert(number_for("--device", "a whole number", math.tointeger))
  parser:flag("--version", "Print the version."):action(function()
    print("mpmrt " .. core.version)
    os.exit(0, true)
  end)
  return parser
end

---@param list string[]
---@param separator string
---@return string[] before
---@return string[] after
local function split(list, separator)
  for i, item in ipairs(list) do
    if item == separator then
      return table.move(list, 1, i - 1, 1, {}), table.move(list, i + 1, #list, 1, {})
    end
  end
  return table.move(list, 1, #list, 1, {}), {}
end

---@param argv string[]
---@return mpmrt.Arguments
return function(argv)
  local own, rest = split(argv, "--")
  -- A sweep passes this option to the processes that it starts. It is parsed here because argparse
  -- would suggest even a hidden option to users.
  local case, rank, outcome = (own[1] or ""):match "^%-%-sweep%-case=(%d+):(%d*):(.+)$"
  local ok, parsed = make_parser():pparse { table.unpack(own, case and 2 or 1) }
  if not ok then usage.fail(parsed) end
  parsed.case, parsed.local_rank, parsed.outcome = tonumber(case), tonumber(rank), outcome
  local words = parsed.words
  parsed.words, parsed.rest, parsed.overrides, parsed.export = {}, rest, {}, parsed.export or {}
  parsed.names, parsed.argv, parsed.sandbox = {}, argv, sandbox_of(parsed)
  for _, word in ipairs(words) do
    local name, value = word:match "^([%a_][%w_]*)=(.*)$"
    if name then
      parsed.overrides[name] = value
      table.insert(parsed.names, name)
    else
      table.insert(parsed.words, word)
    end
  end
  if
    parsed.fields
    and not (parsed.export.vtu or parsed.export.npz or parsed.export.ply or parsed.export.csv)
  then
    usage.fail "--fields goes with --export vtu, npz, ply or csv"
  end
  if parsed.jobs and parsed.words[1] ~= "sweep" then usage.fail "--jobs goes with mpmrt sweep" end
  parsed.jobs = parsed.jobs or 1
  if parsed.out == "" then usage.fail "--out needs the name of a folder" end
  parsed.out = parsed.out:gsub("(.)/+$", "%1")
  return parsed
end
