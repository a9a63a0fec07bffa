local shell = require "support.shell"

-- Measured and predicted are the last two columns, but for those `after` them.
local EXPERIMENTS = {
  counterflow = { rows = 11, absolute = 1e-4, plots = { "counterflow" } },
  apic_moments = { rows = 15, absolute = 1e-4, plots = { "apic_moments" } },
  spinning_disc = { rows = 5, absolute = 0.02, plots = { "spinning_disc" } },
  bar_convergence = { rows = 8, relative = 0.15, plots = { "bar_dx", "bar_dt" } },
  blend_study = { rows = 6, absolute = 0.05, plots = { "blend_energy", "blend_noise" }, after = 3 },
  ["blend_study solver=incompressible"] = { rows = 6, absolute = 0.05, plots = {}, after = 3 },
  ["four_solvers quality=low"] = { rows = 4, relative = 0.1, plots = { "four_solvers" } },
  viscous_pair = { rows = 12, absolute = 1e-4, plots = { "viscous_pair" } },
  density_gradient = { rows = 16, absolute = 0.01, plots = { "density_gradient" } },
  dye = { rows = 6, relative = 0.02, plots = { "dye", "dye_profile" } },
  xpic = { rows = 3, absolute = 0.01, plots = { "xpic" } },
}

describe("the experiment #tools #linux", function()
  for name, expected in pairs(EXPERIMENTS) do
    it(name .. " measures what it predicts, and draws it", function()
      local folder <close> = shell.folder()
      local status, output, messages =
        shell.program(("experiments/%s --out %s"):format(name, folder.path))
      assert.same({ 0, "" }, { status, messages })
      local rows = 0
      for a, b in output:gmatch("(%S+) +(%S+)" .. (" +%S+"):rep(expected.after or 0) .. "\n") do
        local measured, predicted = tonumber(a), tonumber(b)
        if measured and predicted then
          assert.near(predicted, measured, expected.absolute or expected.relative * predicted)
          rows = rows + 1
        end
      end
      assert.equal(expected.rows, rows)
      for _, plot in ipairs(expected.plots) do
        assert.matches("^\137PNG", shell.read(folder / (plot .. ".png")))
      end
    end)
  end
end)
