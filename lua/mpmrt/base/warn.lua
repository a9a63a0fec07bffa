-- A warning on standard error, which --quiet does not hide.

---@param format string
---@param ... any
return function(format, ...) io.stderr:write("warning: ", format:format(...), "\n") end
