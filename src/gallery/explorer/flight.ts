import { type Camera, heightAt, type TerrainMap } from '../../terrain/index.ts';

/** What the pilot asks for, each from −1 to 1, or more when keys add to cruising. */
export interface Stick {
  forward: number;
  turn: number;
  climb: number;
}

/** Units a second. */
const SPEED = 45;
const CLIMB_RATE = 70;
/** Radians a second. */
const TURN_RATE = 1.1;
const CEILING = 400;
/** The camera is never nearer to the ground than this. */
const LEAST_CLEARANCE = 4;
/** It rises to clear the ground within `LOOK_AHEAD` by this, or by less when the pilot has chosen to fly low. */
const EASY_CLEARANCE = 60;
const LOOK_AHEAD = 80;
const LOOK_STEP = 4;
/** How quickly altitude settles, per second. */
const RESPONSE = 3;

/** A camera that flies where it is steered, rises over what is in its way, and sinks back afterwards. */
export class Flight {
  readonly camera: Camera;
  #chosenAltitude = 100;

  constructor(x: number, y: number) {
    this.camera = { x, y, altitude: this.#chosenAltitude, heading: Math.PI / 4 };
  }

  /** Turns by an angle and climbs by a height. Climbing starts from where the camera is, even if ground lifted it. */
  nudge(turn: number, climb: number): void {
    this.camera.heading += turn;
    const from = climb > 0 ? Math.max(this.#chosenAltitude, this.camera.altitude) : this.#chosenAltitude;
    this.#chosenAltitude = Math.min(CEILING, Math.max(0, from + climb));
  }

  advance(map: TerrainMap, { forward, turn, climb }: Stick, seconds: number): void {
    const { camera } = this;
    this.nudge(turn * TURN_RATE * seconds, climb * CLIMB_RATE * seconds);
    const [alongX, alongY] = [Math.cos(camera.heading), Math.sin(camera.heading)];
    camera.x += alongX * forward * SPEED * seconds;
    camera.y += alongY * forward * SPEED * seconds;

    const groundAt = (ahead: number): number => heightAt(map, [camera.x + alongX * ahead, camera.y + alongY * ahead]);
    const clearance = Math.min(EASY_CLEARANCE, 2 * LEAST_CLEARANCE + this.#chosenAltitude / 2);
    let target = this.#chosenAltitude;
    for (let ahead = 0; ahead <= LOOK_AHEAD; ahead += LOOK_STEP) {
      target = Math.max(target, groundAt(ahead) + clearance);
    }
    const eased = target + (camera.altitude - target) * Math.exp(-RESPONSE * seconds);
    camera.altitude = Math.max(Math.abs(eased - target) < 0.01 ? target : eased, groundAt(0) + LEAST_CLEARANCE);
  }
}
