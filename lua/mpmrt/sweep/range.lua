-- A range of a sweep's values, start:end:step. It is counted in whole units of its last decimal
-- place, so that 0.1:0.3:0.1 ends at 0.3, and not at 0.30000000000000004.
local usage = require "mpmrt.base.usage"

local range = {}

local MAX_VALUES = 10000
local MAX_DIGITS = 15 -- which a double, and so a spreadsheet, tells apart
local MAX_POWER = 300

---@class mpmrt.Decimal
---@field sign integer
---@field digits string with no zero at either end; empty for 0
---@field power integer the power of ten of the last digit

---A leading zero, as in 09:30:00, marks a time and not a number.
---@param text string
---@return mpmrt.Decimal?
local function to_decimal(text)
  local sign, whole, fraction, rest = text:match "^([+-]?)(%d*)%.?(%d*)(.*)$"
  local power = tonumber(rest == "" and "0" or rest:match "^[eE]([+-]?%d%d?%d?%d?)$" or "")
  if not power or whole .. fraction == "" or whole:find "^0%d" then return nil end
  local digits, zeros = (whole .. fraction):match "^0*(.-)(0*)$"
  return { sign = sign == "-" and -1 or 1, digits = digits, power = power - #fraction + #zeros }
end

---@param text string
---@return string[]? words the start, the end and the step, if all three are numbers
local function words_of(text)
  local words = { text:match "^%s*([^:%s]+)%s*:%s*([^:%s]+)%s*:%s*([^:%s]+)%s*$" }
  for i = 1, 3 do
    if not to_decimal(words[i] or "") then return nil end
  end
  return words
end

---@param text string
---@return boolean
function range.is_range(text) return words_of(text) ~= nil end

---@param name string of the parameter
---@param text string
---@return string advice on how to give text that looks like a range
function range.advice(name, text)
  return ("if it is text, put it in double quotes: '%s=\"%s\"'"):format(name, text)
end

---@param words string[]
---@param refuse fun(reason: string)
---@return integer[] counts of the unit, for each word
---@return integer power of ten that the unit is
local function in_common_unit(words, refuse)
  local decimals, counts, power = {}, {}, nil
  for i, word in ipairs(words) do
    local decimal = assert(to_decimal(word))
    if decimal.digits ~= "" then power = math.min(power or decimal.power, decimal.power) end
    decimals[i] = decimal
  end
  for i, decimal in ipairs(decimals) do
    counts[i] = 0
    if decimal.digits ~= "" then
      local digits = decimal.digits .. ("0"):rep(decimal.power - power)
      if #digits > MAX_DIGITS then refuse(("needs more than %d digits"):format(MAX_DIGITS)) end
      if math.abs(power + #digits - 1) > MAX_POWER then
        refuse(("has a number whose exponent is beyond %d"):format(MAX_POWER))
      end
      counts[i] = decimal.sign * tonumber(digits)
    end
  end
  return counts, power or 0
end

---@param count integer
---@param power integer
---@param has_exponent boolean
---@return string text of count * 10 ^ power
local function spell(count, power, has_exponent)
  if count == 0 then return "0" end
  local sign, digits, zeros = tostring(count):match "^(%-?)(.-)(0*)$"
  power = power + #zeros
  if has_exponent then
    local fraction = #digits > 1 and "." .. digits:sub(2) or ""
    return ("%s%s%se%d"):format(sign, digits:sub(1, 1), fraction, power + #digits - 1)
  end
  if power >= 0 then return sign .. digits .. ("0"):rep(power) end
  digits = ("0"):rep(1 - power - #digits) .. digits
  return sign .. digits:sub(1, power - 1) .. "." .. digits:sub(power)
end

---@param name string of the parameter
---@param text string which is a range
---@return string[] values as a user would have listed them
---@return string? warning if the range may not be what was meant
function range.expand(name, text)
  local words = assert(words_of(text))
  local subject = ("the range %s=%s (start:end:step)"):format(name, text)
  local function refuse(reason)
    usage.fail(("%s %s; %s"):format(subject, reason, range.advice(name, text)))
  end
  local counts, power = in_common_unit(words, refuse)
  local first, last, step = table.unpack(counts)
  if step == 0 then refuse "has a step of 0" end
  if last ~= first and (last > first) ~= (step > 0) then
    local turned = (step > 0 and "-" or "") .. words[3]:match "^[+-]?(.*)"
    refuse(("steps away from its end, which needs a step of %s"):format(turned))
  end
  local size = (last - first) // step + 1
  if size > MAX_VALUES then
    refuse(("has %d values, and the limit is %d"):format(size, MAX_VALUES))
  end
  local values, has_exponent = {}, text:find "[eE]" ~= nil
  for i = 1, size do
    values[i] = spell(first + (i - 1) * step, power, has_exponent)
  end
  if size == 1 then return values, ("%s has only the value %s"):format(subject, values[1]) end
  if (last - first) % step == 0 then return values end
  return values, ("%s stops at %s, short of its end"):format(subject, values[size])
end

return range
