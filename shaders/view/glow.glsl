// The colour of incandescence, with in alpha how far it hides a material's own. Red heat begins
// near 800 K, and goes through orange to a yellow white.
vec4 glow_at(float temperature) {
    vec3 shares =
        smoothstep(vec3(700.0, 950.0, 1500.0), vec3(1250.0, 2300.0, 3200.0), vec3(temperature));
    return vec4(1.0, shares.gb, shares.r);
}
