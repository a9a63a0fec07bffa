---@meta mpmrt.core
-- The C half of the module, which runtime/bind defines. Scripts do not require it.

local core = {}

---@type string
core.version = ""

---@param settings mpmrt.SimulationSettings
---@return mpmrt.Simulation
function core.simulation(settings) end

---Wraps a function that has one result, so that its errors name the script's line even if the
---script has made a tail call to it.
---@generic F: function
---@param call F
---@return F
function core.anchored(call) end

---@param kind string
---@param settings table
---@return mpmrt.Shape
function core.shape(kind, settings) end

---@param type string such as "float", "uint", "vec3", "dvec2" or "mat3"
---@param rows integer|mpmrt.Rows a number of rows of zeros, or their values
---@return mpmrt.Array
function core.array(type, rows) end

---@param type string such as "float", "int", "vec3" or "mat3"
---@param rows integer|mpmrt.Rows a number of rows of zeros, or their values
---@return mpmrt.Buffer
function core.buffer(type, rows) end

---@param settings table
---@return mpmrt.Kernel
function core.kernel(settings) end

---@param settings table
function core.define_model(settings) end

---@return table<string, mpmrt.Model>
function core.models() end

---@return table<string, table>
function core.presets() end

---@param material string|table
---@return mpmrt.Specimen
function core.specimen(material) end

---@param specimen mpmrt.Specimen
---@param leg mpmrt.Leg?
---@return mpmrt.Array rows for the start and for each step
function core.drive(specimen, leg) end

---@param sim mpmrt.Simulation
---@param settings table
---@return mpmrt.Force
function core.force(sim, settings) end

---@param sim mpmrt.Simulation
---@param settings table
---@return mpmrt.SimulationKernel
function core.particle_kernel(sim, settings) end

---@param sim mpmrt.Simulation
---@param settings table
---@return mpmrt.SimulationKernel
function core.grid_kernel(sim, settings) end

---@param sim mpmrt.Simulation
---@param settings table
---@return mpmrt.SimulationKernel
function core.grid_channel(sim, settings) end

---@param sim mpmrt.Simulation
---@param field mpmrt.NodeField
---@return mpmrt.Array
function core.grid_read(sim, field) end

---@param sim mpmrt.Simulation
---@param field mpmrt.NodeField
---@param rows mpmrt.Rows|mpmrt.Buffer
function core.grid_write(sim, field, rows) end

---@param sim mpmrt.Simulation
---@param field mpmrt.NodeField
---@return mpmrt.Buffer
function core.grid_buffer(sim, field) end

---@param sim mpmrt.Simulation
---@return mpmrt.Motion
function core.grid_totals(sim) end

---@param sim mpmrt.Simulation
---@param operation string "sum", "min" or "max"
---@param settings table
---@return mpmrt.Array row none for the least or greatest of no particles
function core.reduce(sim, operation, settings) end

---@class mpmrt.CoreProbe
---@field columns string with spaces between them
---@field remove fun(probe: mpmrt.CoreProbe)

---@param sim mpmrt.Simulation
---@param settings mpmrt.ProbeSettings
---@return mpmrt.CoreProbe
function core.probe(sim, settings) end

---@param probe mpmrt.CoreProbe
---@param first integer from 0
---@return mpmrt.Array rows
function core.probe_read(probe, first) end

---@param sim mpmrt.Simulation
---@param ray mpmrt.Ray
---@return table hit with a collider's id
function core.raycast(sim, ray) end

---@return mpmrt.Info
function core.info() end

---Seconds on a steady wall clock.
---@return number
function core.now() end

---@param settings { device: integer?, headless: boolean? }
function core.configure(settings) end

---@param sim mpmrt.Simulation
---@param view mpmrt.View?
---@return mpmrt.Window
function core.window(sim, view) end

---@type mpmrt.Widgets
core.ui = nil

---@param sim mpmrt.Simulation
---@param x number
---@param y number
---@param view mpmrt.View?
---@return table hit with a collider's id
function core.pick(sim, x, y, view) end

---@param sim mpmrt.Simulation
---@param id integer
---@param settings { fields: string[]? }
---@return table<string, mpmrt.Reading>
function core.inspect(sim, id, settings) end

---@param sim mpmrt.Simulation
---@param time number
---@param most integer substeps
function core.approach(sim, time, most) end

---@param sim mpmrt.Simulation
---@param path string
---@param settings { note: string }
function core.save(sim, path, settings) end

---@param path string
---@return { time: number, steps: integer, note: string }
function core.checkpoint_info(path) end

---Waits for the files that are being written in the background.
function core.flush() end

---@param path string
---@return string[] names none if it cannot be read
function core.list_folder(path) end

---Writes atomically, through a temporary file.
---@param path string
---@param text string
function core.write_file(path, text) end

---A file that is missing is no error.
---@param path string
function core.remove_file(path) end

---Removes a file of the runtime's own if it can, even outside the sandbox.
---@param path string
function core.discard(path) end

---@param path string
---@return boolean is_removed false unless it was an empty folder
function core.remove_folder(path) end

---Like os.rename. It replaces a file at `to` on every system.
---@param from string
---@param to string
---@return boolean? is_renamed
---@return string? reason
function core.rename(from, to) end

---Like io.open, in binary mode. The path is in UTF-8 on every system.
---@param path string
---@param mode "read"|"write"|"append"|nil
---@return file*?
---@return string? reason
---@return integer? code
function core.open(path, mode) end

---@return string path of a new, empty file
function core.make_temporary() end

---@param argv string[]
---@param environment string[]
---@param folder string
---@param output file*
---@param messages file*
---@return integer|string|nil ending the exit status or a signal's name; nil if there is no program
function core.run_command(argv, environment, folder, output, messages) end

---Until the value is closed, numbers have a decimal point and strings sort by their bytes, whatever
---the host's locale. Do not yield meanwhile.
---@return table
function core.c_locale() end

---@type "linux"|"windows"
core.system = "linux"

---@param text string
---@return string digest 16 hexadecimal digits
function core.digest(text) end

---@param path string
---@param bytes integer? how much of its start counts, beside its size; all by default
---@return string? digest nil unless it is a regular file that can be read
function core.digest_file(path, bytes) end

---@param array mpmrt.Array
---@param bytes string as its method `bytes` gives them
---@return mpmrt.Array array
function core.set_bytes(array, bytes) end

---@param random function math.random
---@param state string? to set
---@return string state
function core.random_state(random, state) end

---@param view mpmrt.View?
function core.check_view(view) end

---@param object any
---@return table fields all of them
function core.fields(object) end

---@param class string
---@return table<string, any> methods which may be added to
function core.methods(class) end

---Raises an error at the script's line.
---@param message string
function core.fail(message) end

---@param what string
---@param name string
---@param known string[]
---@return string message with the nearest spelling
function core.unknown(what, name, known) end

---@return boolean
function core.lacks_opengl() end

---@return boolean
function core.stderr_is_terminal() end

---@return table<string, string> texts of the Lua files in the program, by path
function core.embedded() end

---Makes each missing folder above a file.
---@param path string
function core.make_folders_for(path) end

---@param sim mpmrt.Simulation
---@param settings table
---@return mpmrt.Magnet
function core.magnet(sim, settings) end

---@param magnet mpmrt.Magnet
---@param collider mpmrt.Collider
function core.mount_magnet(magnet, collider) end

---@param magnet mpmrt.Magnet
---@return { force: mpmrt.Vector, torque: number|mpmrt.Vector }
function core.magnet_load(magnet) end

---@param path string
---@return boolean
function core.exists(path) end

---Restricts access to files, and begins to count memory and instructions.
---@param settings { inputs: string, out: string, max_memory: number?, max_instructions: number? }
function core.confine(settings) end

---@return boolean
function core.is_confined() end

---@param path string
---@return string? message nil unless the sandbox forbids reading the path
function core.refusal_to_read(path) end

---Charges a new coroutine for the instructions that it can run before the hook first counts them.
function core.count_coroutine() end

---@return boolean
function core.is_exhausted() end

return core
