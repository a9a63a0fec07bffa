rockspec_format = "3.0"
package = "mpmrt"
version = "0.1.0-1"
source = { url = "file://build/mpmrt-0.1.0.tar.gz" } -- of make dist; luarocks make needs none
description = { summary = "Simulation of liquids and solids on the GPU", license = "MIT" }
supported_platforms = { "linux" }
dependencies = { "lua >= 5.4, < 5.5" }
build = {
  type = "make",
  build_target = "build/mpmrt.so",
  install_pass = false,
  install = { lib = { mpmrt = "build/mpmrt.so" } },
  copy_directories = {},
}
