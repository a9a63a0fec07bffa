// The size of a cell, which a model may use too.
uniform float dx;
