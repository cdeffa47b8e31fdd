/** Where a flight is seen from. */
export interface Camera {
  x: number;
  y: number;
  altitude: number;
  /** In radians, from the x axis toward the y axis. */
  heading: number;
}
