---@meta
-- The window and its widgets, which runtime/bind defines. Scripts do not reach them.

---@class mpmrt.Input
---@field x number
---@field y number
---@field key string?
---@field pressed "left"|"right"|"middle"|nil
---@field released "left"|"right"|"middle"|nil
---@field pans boolean
---@field is_on_pane boolean
---@field is_busy boolean more events are waiting
---@field line number the height of text, in pixels

---@class mpmrt.Window: mpmrt.View
---@field closed boolean
---@field compiling boolean whether a picture or a substep would have to wait for its programs
---@field paused boolean
local Window = {}

---@param fields table
function Window:assign(fields) end

---@return mpmrt.Input input with at most one event
function Window:poll() end

---@param has_changed boolean
---@param inset integer pixels that the panel takes
---@param waits boolean? false compiles in the background
function Window:draw(has_changed, inset, waits) end

---Keeps the button that is down from moving the camera.
function Window:claim() end

---@return table hit under the cursor, with a collider's id
function Window:pick() end

---@param point mpmrt.VectorLike
---@return number x, number y, number depth, number pixels_per_metre
function Window:project(point) end

---@param x number
---@param y number
---@param depth number? that of the middle of the view by default
---@return mpmrt.Vector
function Window:unproject(x, y, depth) end

function Window:close() end

---A widget that takes a value returns the new value, or nothing if it has not changed.
---@class mpmrt.Widgets
---@field pane fun(name: string, x: number, y: number, width: number, height: number)
---@field section fun(label: string, is_open: boolean?): boolean
---@field text fun(text: string, is_error: boolean?)
---@field hint fun(text: string)
---@field same_line fun()
---@field button fun(label: string, is_chosen: boolean?): boolean
---@field checkbox fun(label: string, value: boolean?): boolean?
---@field slider fun(label: string, value: any, min: number, max: number, is_log: boolean?): any
---@field color fun(label: string, value: mpmrt.VectorLike): number[]?
---@field choice fun(label: string, value: string?, names: string[]): any
---@field is_held fun(): boolean
---@field plot fun(label: string, values: number[])
---@field ring fun(x: number, y: number, radius: number)
---@field line fun(x: number, y: number, to_x: number, to_y: number)
