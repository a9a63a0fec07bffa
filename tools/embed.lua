-- Writes C source for a table of embedded_file: embed.lua TABLE [ROOT/ FILE...]...
-- A file is listed under its path less the root before it.

---@param path string
---@return string
local function initializer(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file
    :read("a")
    :gsub(".", function(c) return (c == "\n" and "%d,\n" or "%d,"):format(c:byte()) end)
  file:close()
  return "(const char *)(const unsigned char[]){" .. bytes .. "0}"
end

print '#include "base/embedded.h"'
print(("const embedded_file %s[] = {"):format(arg[1]))
local root = ""
for i = 2, #arg do
  if arg[i]:sub(-1) == "/" then
    root = arg[i]
  else
    print(('{"%s", %s},'):format(arg[i]:sub(#root + 1), initializer(arg[i])))
  end
end
print "{0}};"
