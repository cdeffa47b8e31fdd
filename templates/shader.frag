// Rings that spread where drops fall on water.
// The contest's page provides iTime, iTimeDelta, iFrame, iDate, iResolution and iMouse.

const int DROP_COUNT = 8;
const float RING_DENSITY = 47.0 /* roughly(0.1) */;
const vec3 DEEP_COLOUR = vec3(0.0, 0.3, 0.5);
const vec3 GLINT_COLOUR = vec3(0.6, 0.9, 1.0);

// The height of the water at a point, from one drop that falls again and again.
float ripple(vec2 point, float drop) {
  float cycle = iTime * 0.3 + drop / float(DROP_COUNT);
  vec2 centre = sin((floor(cycle) + drop * 7.0) * vec2(3.0, 5.0)) * vec2(0.7, 0.4);
  float age = fract(cycle);
  float fromFront = distance(point, centre) - age * 0.6;
  return sin(fromFront * RING_DENSITY) * exp(-abs(fromFront) * 12.0) * (1.0 - age);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 point = (fragCoord - 0.5 * iResolution) / iResolution.y;
  float height = 0.0;
  for (int drop = 0; drop < DROP_COUNT; drop++) {
    height += ripple(point, float(drop));
  }
  fragColor = vec4(mix(DEEP_COLOUR, GLINT_COLOUR, height * 0.6 + point.y * 0.2), 1.0);
}
