-- What a sweep's cases printed while they ran side by side. It is passed on to standard output in
-- the order of the cases, so that it reads as if they had run in turn.

---@class mpmrt.Transcript
---@field numbers integer[] of the cases, in order
---@field next integer the place in that list of the first case that has not been printed
---@field texts table<integer, string> by number, of the cases that wait for an earlier one
local Transcript = {}
Transcript.__index = Transcript

---@param numbers integer[]
---@return mpmrt.Transcript
function Transcript.new(numbers)
  return setmetatable({ numbers = numbers, next = 1, texts = {} }, Transcript)
end

---@param number integer
---@param text string
function Transcript:add(number, text)
  self.texts[number] = text
  while self.texts[self.numbers[self.next]] do
    local ready = self.numbers[self.next]
    io.stdout:write(self.texts[ready])
    self.texts[ready], self.next = nil, self.next + 1
  end
  io.stdout:flush()
end

-- A sweep that stops early still prints all that its finished cases did.
function Transcript:__close()
  for place = self.next, #self.numbers do
    io.stdout:write(self.texts[self.numbers[place]] or "")
  end
end

return Transcript
