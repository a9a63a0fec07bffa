#include "sim/presets.h"

/* Values for foods, soils and snows are typical ones: samples differ twofold or more. */
// clang-format off
const preset presets[] = {
    /* Liquids, at 20 C */
    {"water", "fluid", {0.13, 0.51, 0.85},
     "Fresh water, softened to about 1% compression (really 2.2 GPa). "
     "Its surface_tension, 0.0728 N/m, is left off for speed.",
     {{"density", 1000}, {"viscosity", 0.001}}},
    {"sea_water", "fluid", {0.10, 0.48, 0.58},
     "Sea water of 3.5% salt, softened to about 1% compression (really 2.4 GPa). "
     "Its surface_tension, 0.0735 N/m, is left off for speed.",
     {{"density", 1025}, {"viscosity", 0.00108}}},
    {"milk", "fluid", {0.96, 0.95, 0.90},
     "Whole milk, softened to about 1% compression (really 2.4 GPa). "
     "Its surface_tension, 0.047 N/m, is left off for speed.",
     {{"density", 1030}, {"viscosity", 0.002}, {"opacity", 1}}},
    {"ethanol", "fluid", {0.72, 0.84, 0.93},
     "Pure ethanol, softened to about 1% compression (really 1.1 GPa). "
     "Its surface_tension, 0.0223 N/m, is left off for speed.",
     {{"density", 789}, {"viscosity", 0.0012}}},
    {"petrol", "fluid", {0.93, 0.62, 0.55},
     "Petrol, softened to about 1% compression (really 1.1 GPa). "
     "Its surface_tension, 0.021 N/m, is left off for speed.",
     {{"density", 740}, {"viscosity", 5e-4}}},
    {"oil", "fluid", {0.74, 0.70, 0.18},
     "Olive oil, softened to about 1% compression (really 1.6 GPa). "
     "Its surface_tension, 0.032 N/m, is left off for speed.",
     {{"density", 915}, {"viscosity", 0.084}, {"opacity", 0.25}}},
    {"motor_oil", "fluid", {0.42, 0.27, 0.08},
     "SAE 30 engine oil, softened to about 1% compression (really 1.5 GPa). "
     "Its surface_tension, 0.031 N/m, is left off for speed.",
     {{"density", 890}, {"viscosity", 0.29}, {"opacity", 0.4}}},
    {"glycerol", "fluid", {0.80, 0.86, 0.84},
     "Pure glycerol, softened to about 1% compression (really 4.5 GPa). "
     "Its surface_tension, 0.063 N/m, is left off for speed.",
     {{"density", 1261}, {"viscosity", 1.41}}},
    {"maple_syrup", "fluid", {0.64, 0.30, 0.08},
     "Maple syrup, softened to about 1% compression (really about 4 GPa). "
     "Its surface_tension, 0.076 N/m, is left off for speed.",
     {{"density", 1330}, {"viscosity", 0.16}, {"opacity", 0.3}}},
    {"honey", "fluid", {0.90, 0.56, 0.10},
     "Runny honey, softened to about 1% compression (really about 6 GPa). "
     "Its surface_tension, 0.06 N/m, is left off for speed.",
     {{"density", 1420}, {"viscosity", 10}, {"opacity", 0.4}}},
    {"mercury", "fluid", {0.68, 0.70, 0.74},
     "Mercury, softened to about 1% compression (really 28.5 GPa).",
     {{"density", 13546}, {"viscosity", 0.00155}, {"surface_tension", 0.486}, {"opacity", 1}}},

    /* Pastes */
    {"blood", "herschel_bulkley", {0.62, 0.05, 0.09},
     "Blood at 37 C, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1060}, {"yield_stress", 0.005}, {"consistency", 0.017}, {"flow_index", 0.71},
      {"tensile_strength", 0}}},
    {"paint", "herschel_bulkley", {0.20, 0.62, 0.42},
     "Emulsion paint, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1300}, {"yield_stress", 3}, {"consistency", 1.5}, {"flow_index", 0.6},
      {"tensile_strength", 20}}},
    {"ketchup", "herschel_bulkley", {0.78, 0.11, 0.08},
     "Tomato ketchup, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1140}, {"yield_stress", 25}, {"consistency", 6}, {"flow_index", 0.35},
      {"shear_modulus", 700}, {"tensile_strength", 150}}},
    {"mayonnaise", "herschel_bulkley", {0.96, 0.91, 0.68},
     "Mayonnaise, softened to about 1% compression (really about 2 GPa).",
     {{"density", 950}, {"yield_stress", 85}, {"consistency", 7}, {"flow_index", 0.45},
      {"shear_modulus", 800}, {"tensile_strength", 500}}},
    {"toothpaste", "herschel_bulkley", {0.62, 0.90, 0.85},
     "Toothpaste, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1300}, {"yield_stress", 200}, {"consistency", 30}, {"flow_index", 0.5},
      {"shear_modulus", 5000}, {"tensile_strength", 2000}}},
    {"peanut_butter", "herschel_bulkley", {0.74, 0.50, 0.24},
     "Smooth peanut butter, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1090}, {"yield_stress", 900}, {"consistency", 120}, {"flow_index", 0.5},
      {"shear_modulus", 3e4}, {"tensile_strength", 5000}}},
    {"mud", "herschel_bulkley", {0.38, 0.28, 0.19},
     "The mud of a debris flow, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1600}, {"yield_stress", 90}, {"consistency", 25}, {"flow_index", 0.33},
      {"shear_modulus", 5000}, {"tensile_strength", 100}}},
    {"wet_concrete", "herschel_bulkley", {0.56, 0.56, 0.54},
     "Fresh concrete of middling slump, softened to about 1% compression (really about 5 GPa).",
     {{"density", 2350}, {"yield_stress", 800}, {"consistency", 50}, {"flow_index", 1},
      {"shear_modulus", 1e5}, {"tensile_strength", 400}}},
    {"oobleck", "herschel_bulkley", {0.90, 0.92, 0.80},
     "Maize starch in water, which thickens with shear, softened to about 1% compression (really "
     "about 2 GPa).",
     {{"density", 1250}, {"yield_stress", 0}, {"consistency", 1}, {"flow_index", 1.8},
      {"tensile_strength", 2000}}},

    /* Foams */
    {"shaving_foam", "herschel_bulkley", {0.97, 0.98, 1.00},
     "Shaving foam, as compressible as the air in it.",
     {{"density", 80}, {"yield_stress", 25}, {"consistency", 15}, {"flow_index", 0.25},
      {"shear_modulus", 300}, {"bulk_modulus", 1.1e5}, {"tensile_strength", 150}}},
    {"whipped_cream", "herschel_bulkley", {1.00, 0.97, 0.88},
     "Whipped cream, as compressible as the air in it.",
     {{"density", 350}, {"yield_stress", 150}, {"consistency", 15}, {"flow_index", 0.4},
      {"shear_modulus", 3000}, {"bulk_modulus", 1.6e5}, {"tensile_strength", 600}}},
    {"sponge", "neo_hookean", {0.96, 0.84, 0.24},
     "Open-cell polyurethane foam.",
     {{"density", 30}, {"youngs_modulus", 2e4}, {"poisson_ratio", 0.1}}},
    {"marshmallow", "neo_hookean", {0.98, 0.82, 0.86},
     "Marshmallow.",
     {{"density", 350}, {"youngs_modulus", 3e4}, {"poisson_ratio", 0.2}}},
    {"polystyrene_foam", "snow", {0.90, 0.91, 0.89},
     "Expanded polystyrene, which crushes; a tenth as stiff as it really is (4 MPa).",
     {{"density", 20}, {"youngs_modulus", 4e5}, {"poisson_ratio", 0.05},
      {"critical_compression", 0.03}, {"critical_stretch", 0.05}, {"hardening_coefficient", 1.5}}},

    /* Gels */
    {"jelly", "elastic", {0.88, 0.22, 0.33},
     "Firm gelatin, with a Poisson's ratio of 0.4 (really near 0.5).",
     {{"density", 1050}, {"youngs_modulus", 3e4}, {"poisson_ratio", 0.4}}},
    {"ballistic_gel", "neo_hookean", {0.90, 0.72, 0.36},
     "Gelatin of 10% at 4 C, with a Poisson's ratio of 0.45 (really near 0.5).",
     {{"density", 1030}, {"youngs_modulus", 1e5}, {"poisson_ratio", 0.45}}},
    {"tofu", "neo_hookean", {0.94, 0.92, 0.82},
     "Silken tofu, with a Poisson's ratio of 0.45 (really near 0.5).",
     {{"density", 1040}, {"youngs_modulus", 8000}, {"poisson_ratio", 0.45}}},
    {"slime", "viscoelastic", {0.42, 0.85, 0.20},
     "Polyvinyl alcohol with borax, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1030}, {"shear_modulus", 1500}, {"relaxation_time", 0.5}, {"viscosity", 1}}},
    {"bouncing_putty", "viscoelastic", {0.93, 0.52, 0.55},
     "Silicone putty, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1140}, {"shear_modulus", 3e5}, {"relaxation_time", 0.15}, {"viscosity", 0}}},
    {"dough", "viscoelastic", {0.90, 0.79, 0.58},
     "Wheat dough, softened to about 1% compression (really about 2 GPa).",
     {{"density", 1150}, {"shear_modulus", 8000}, {"relaxation_time", 2}, {"viscosity", 5}}},

    /* Rubbers */
    {"rubber", "neo_hookean", {0.27, 0.28, 0.31},
     "Soft rubber, with a Poisson's ratio of 0.45 (really near 0.5).",
     {{"density", 1100}, {"youngs_modulus", 1e6}, {"poisson_ratio", 0.45}}},
    {"silicone", "neo_hookean", {0.45, 0.70, 0.90},
     "Soft moulding silicone, with a Poisson's ratio of 0.45 (really near 0.5).",
     {{"density", 1070}, {"youngs_modulus", 1e5}, {"poisson_ratio", 0.45}}},
    {"tyre_rubber", "neo_hookean", {0.10, 0.10, 0.11},
     "Rubber filled with carbon black, with a Poisson's ratio of 0.45 (really near 0.5).",
     {{"density", 1150}, {"youngs_modulus", 5e6}, {"poisson_ratio", 0.45}}},

    /* Soils */
    {"sand", "sand", {0.86, 0.74, 0.50},
     "Dry, loose quartz sand, softened (its modulus is really about 20 MPa).",
     {{"density", 1550}, {"youngs_modulus", 2e6}, {"poisson_ratio", 0.3}, {"friction_angle", 32}}},
    {"dense_sand", "mohr_coulomb", {0.78, 0.62, 0.38},
     "Dry, dense quartz sand, which swells as it shears, softened (its modulus is really about 60"
     " MPa).",
     {{"density", 1750}, {"youngs_modulus", 6e6}, {"poisson_ratio", 0.3}, {"friction_angle", 40},
      {"dilation_angle", 10}}},
    {"wet_sand", "sand", {0.56, 0.45, 0.29},
     "Damp sand, held by capillary bridges, softened (its modulus is really about 20 MPa).",
     {{"density", 1800}, {"youngs_modulus", 2e6}, {"poisson_ratio", 0.3}, {"friction_angle", 33},
      {"cohesion", 800}, {"tensile_strength", 600}}},
    {"gravel", "sand", {0.52, 0.51, 0.50},
     "Angular gravel, softened (its modulus is really about 100 MPa).",
     {{"density", 1700}, {"youngs_modulus", 5e6}, {"poisson_ratio", 0.25},
      {"friction_angle", 42}}},
    {"sugar", "sand", {0.97, 0.96, 0.95},
     "Granulated sugar, softened (its modulus is really about 10 MPa).",
     {{"density", 850}, {"youngs_modulus", 1e6}, {"poisson_ratio", 0.3}, {"friction_angle", 35}}},
    {"topsoil", "mohr_coulomb", {0.30, 0.21, 0.13},
     "Moist loam.",
     {{"density", 1400}, {"youngs_modulus", 3e6}, {"poisson_ratio", 0.3}, {"friction_angle", 28},
      {"cohesion", 2000}, {"tensile_strength", 1000}}},
    {"soft_clay", "mohr_coulomb", {0.62, 0.42, 0.30},
     "Soft clay, undrained, with a Poisson's ratio of 0.45 (really near 0.5).",
     {{"density", 1700}, {"youngs_modulus", 2e6}, {"poisson_ratio", 0.45}, {"friction_angle", 0},
      {"cohesion", 15000}}},
    {"stiff_clay", "mohr_coulomb", {0.44, 0.46, 0.52},
     "Stiff clay, undrained, softened (its modulus is really about 40 MPa, and Poisson's ratio "
     "near 0.5).",
     {{"density", 2000}, {"youngs_modulus", 8e6}, {"poisson_ratio", 0.45}, {"friction_angle", 0},
      {"cohesion", 1e5}}},
    {"kaolin", "cam_clay", {0.88, 0.85, 0.80},
     "Kaolin, drained, after consolidation to 50 kPa.",
     {{"density", 1650}, {"shear_modulus", 1.5e6}, {"bulk_modulus", 2.5e6},
      {"critical_state_slope", 0.9}, {"preconsolidation_pressure", 5e4},
      {"compression_index", 0.19}, {"swelling_index", 0.04}, {"void_ratio", 1.4}}},

    /* Snows */
    {"snow", "snow", {0.93, 0.96, 1.00},
     "Settled snow, with the values of Stomakhin et al. (2013); its modulus is really about 50 "
     "MPa.",
     {{"density", 400}, {"youngs_modulus", 1.4e5}, {"poisson_ratio", 0.2},
      {"critical_compression", 0.025}, {"critical_stretch", 0.0075},
      {"hardening_coefficient", 10}}},
    {"powder_snow", "snow", {0.98, 0.99, 1.00},
     "Fresh, dry snow, softened (its modulus is really about 200 kPa).",
     {{"density", 100}, {"youngs_modulus", 4e4}, {"poisson_ratio", 0.2},
      {"critical_compression", 0.015}, {"critical_stretch", 0.002}, {"hardening_coefficient", 5}}},
    {"packed_snow", "snow", {0.82, 0.89, 0.97},
     "The snow of a piste or a snowball, softened (its modulus is really about 200 MPa).",
     {{"density", 500}, {"youngs_modulus", 1e6}, {"poisson_ratio", 0.2},
      {"critical_compression", 0.025}, {"critical_stretch", 0.0075},
      {"hardening_coefficient", 10}}},

    /* Metals */
    {"steel", "metal", {0.50, 0.54, 0.60},
     "Mild steel, softened 2,000 times and weakened 200 times (really youngs_modulus 200 GPa, "
     "yield_stress 250 MPa, hardening_modulus 1000 MPa).",
     {{"density", 7850}, {"youngs_modulus", 1e8}, {"poisson_ratio", 0.3}, {"yield_stress", 1.25e6},
      {"hardening_modulus", 5e6}}},
    {"aluminium", "metal", {0.78, 0.80, 0.83},
     "Aluminium 3003-H14, softened 2,000 times and weakened 200 times (really youngs_modulus 69 "
     "GPa, yield_stress 145 MPa, hardening_modulus 150 MPa).",
     {{"density", 2730}, {"youngs_modulus", 3.45e7}, {"poisson_ratio", 0.33},
      {"yield_stress", 7.25e5}, {"hardening_modulus", 7.5e5}}},
    {"copper", "metal", {0.78, 0.44, 0.26},
     "Annealed copper, softened 2,000 times and weakened 200 times (really youngs_modulus 117 "
     "GPa, yield_stress 70 MPa, hardening_modulus 600 MPa).",
     {{"density", 8930}, {"youngs_modulus", 5.85e7}, {"poisson_ratio", 0.35},
      {"yield_stress", 3.5e5}, {"hardening_modulus", 3e6}}},
    {"lead", "metal", {0.34, 0.37, 0.43},
     "Lead, softened 2,000 times and weakened 200 times (really youngs_modulus 16 GPa, "
     "yield_stress 12 MPa, hardening_modulus 30 MPa).",
     {{"density", 11340}, {"youngs_modulus", 8e6}, {"poisson_ratio", 0.44}, {"yield_stress", 6e4},
      {"hardening_modulus", 1.5e5}}},
    {"gold", "metal", {0.95, 0.76, 0.22},
     "Gold, softened 2,000 times and weakened 200 times (really youngs_modulus 79 GPa, "
     "yield_stress 80 MPa, hardening_modulus 300 MPa).",
     {{"density", 19300}, {"youngs_modulus", 3.95e7}, {"poisson_ratio", 0.42},
      {"yield_stress", 4e5}, {"hardening_modulus", 1.5e6}}},
    {"plasticine", "metal", {0.86, 0.36, 0.16},
     "Modelling clay, with a Poisson's ratio of 0.43 (really near 0.5).",
     {{"density", 1600}, {"youngs_modulus", 3e6}, {"poisson_ratio", 0.43}, {"yield_stress", 8e4},
      {"hardening_modulus", 5e4}}},

    /* Woods, with the grain along x */
    {"balsa", "fibre", {0.91, 0.82, 0.64},
     "Balsa, softened 1,000 times (really 3.4 GPa along the grain, and a tenth of that across).",
     {{"density", 160}, {"youngs_modulus", 3.4e5}, {"poisson_ratio", 0.3},
      {"fibre_modulus", 3.06e6}}},
    {"pine", "fibre", {0.84, 0.66, 0.40},
     "Scots pine, softened 1,000 times (really 10 GPa along the grain, and a tenth of that "
     "across).",
     {{"density", 510}, {"youngs_modulus", 1e6}, {"poisson_ratio", 0.3}, {"fibre_modulus", 9e6}}},
    {"oak", "fibre", {0.56, 0.39, 0.21},
     "Oak, softened 1,000 times (really 12 GPa along the grain, and a tenth of that across).",
     {{"density", 720}, {"youngs_modulus", 1.2e6}, {"poisson_ratio", 0.3},
      {"fibre_modulus", 1.08e7}}},
    {"bamboo", "fibre", {0.72, 0.74, 0.38},
     "The wall of a bamboo, softened 1,000 times (really 17 GPa along the grain, and a tenth of "
     "that across).",
     {{"density", 700}, {"youngs_modulus", 1.7e6}, {"poisson_ratio", 0.3},
      {"fibre_modulus", 1.53e7}}},

    /* Gases, at 20 C */
    {"air", "gas", {0.75, 0.87, 0.96},
     "Dry air, softened to a tenth of its pressure (really 101 kPa), with as much around it.",
     {{"density", 1.204}, {"rest_pressure", 1e4}, {"ambient_pressure", 1e4}, {"gamma", 1.4},
      {"viscosity", 1.81e-5}}},
    {"helium", "gas", {0.98, 0.80, 0.70},
     "Helium, softened to a fiftieth of its pressure (really 101 kPa), with as much around it.",
     {{"density", 0.166}, {"rest_pressure", 2000}, {"ambient_pressure", 2000}, {"gamma", 1.667},
      {"viscosity", 1.96e-5}}},
    {"carbon_dioxide", "gas", {0.70, 0.72, 0.70},
     "Carbon dioxide, softened to a tenth of its pressure (really 101 kPa), with as much around "
     "it.",
     {{"density", 1.839}, {"rest_pressure", 1e4}, {"ambient_pressure", 1e4}, {"gamma", 1.3},
      {"viscosity", 1.47e-5}}},
};
// clang-format on

const size_t preset_count = sizeof presets / sizeof presets[0];

void presets_report(report *report) {
    for (const preset *preset = presets; preset < presets + preset_count; preset++) {
        const char *name = preset->name;
        report_at(report, MPMRT_TEXT(name), "%s.name", name);
        report_at(report, MPMRT_TEXT(preset->description), "%s.description", name);
        report_at(report, MPMRT_TEXT(preset->model), "%s.model", name);
        report_at(report, MPMRT_ARRAY(MPMRT_DOUBLE, 1, 3, (void *)preset->color), "%s.color", name);
        for (int i = 0; preset->values[i].key; i++) {
            report_at(report, MPMRT_NUMBER(preset->values[i].value), "%s.%s", name,
                      preset->values[i].key);
        }
    }
}
