-- A folder with a small scene in it, from which the program is run as a user would run it.
local shell = require "support.shell"

local Project = {}
Project.__index = Project

Project.SIM = [[
local mpm = require "mpmrt"
local function falling(height)
  local sim = mpm.simulation { domain = { min = { 0, 0 }, max = { 1, 1 } }, dx = 0.1 }
  sim:add { positions = { { 0.5, height } }, material = sim:material "jelly" }
  return sim
end
local sim = falling(0.9)
]]

function Project.new() return setmetatable({ folder = shell.folder() }, Project) end

function Project:__close() local _ <close> = self.folder end

function Project:read(name) return shell.read(self.folder / name) end

function Project:write(name, text)
  local parent = name:match "^(.*)/"
  if parent then shell.run("mkdir -p " .. shell.quote(self.folder / parent)) end
  shell.write(self.folder / name, text)
end

function Project:shell(command) return shell.run("cd " .. self.folder.path .. "; " .. command) end

-- The names in a folder, with spaces between them.
function Project:list(name)
  return (select(2, self:shell("ls " .. name)):gsub("\n", " "):sub(1, -2))
end

function Project:program(arguments)
  return shell.run(shell.program_in(self.folder) .. arguments .. "; exit $?")
end

-- Runs code that follows Project.SIM.
function Project:run(code, options)
  self:write("scene.lua", Project.SIM .. code)
  return self:program("scene.lua --quiet " .. (options or ""))
end

return Project
