// Ribbons of light that wind round one another.
precision highp float;

// x and y are the canvas's size, and z is the time in seconds.
uniform vec3 view;

const int RIBBON_COUNT = 9;
const float BRIGHTNESS = 0.0042 /* roughly(0.1) */;

// How far a point is from one ribbon, upward or downward.
float ribbonDistance(vec2 point, float ribbon) {
  float swell = sin(point.x * 2.0 - view.z * 0.5 + ribbon * 0.3);
  return abs(point.y - 0.3 * swell * sin(point.x * 3.0 + view.z + ribbon * 0.4));
}

void main() {
  vec2 point = (gl_FragCoord.xy - 0.5 * view.xy) / view.y;
  vec3 colour = vec3(0.0);
  for (int ribbon = 0; ribbon < RIBBON_COUNT; ribbon++) {
    vec3 tint = 1.0 + cos(float(ribbon) * 0.5 + vec3(0.0, 2.0, 4.0));
    colour += tint * BRIGHTNESS / (ribbonDistance(point, float(ribbon)) + 0.005);
  }
  gl_FragColor = vec4(colour, 1.0);
}
