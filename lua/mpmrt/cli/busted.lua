-- mpmrt test: busted, inside the runtime.

---@param arguments string[]
---@return integer status
return function(arguments)
  local found, runner = pcall(_G.require, "busted.runner")
  if not found then
    error("mpmrt test needs busted for Lua 5.4: apt-get install lua-busted\n" .. runner, 0)
  end
  -- busted succeeds when nothing matches, which would hide a misspelt filter.
  local tests, lists_only = 0, false
  local make_api = _G.require "busted"
  package.loaded.busted = function(busted)
    package.loaded.busted = make_api
    busted.subscribe({ "test", "end" }, function()
      tests = tests + 1
      return nil, true
    end)
    return make_api(busted)
  end
  for _, argument in ipairs(arguments) do
    lists_only = lists_only or argument == "-l" or argument == "--list"
  end
  _G.arg = arguments
  runner { standalone = false }
  if tests == 0 and not lists_only then error("no test matched", 0) end
  return 0
end
