// Ripple: a ring of dots that a wave runs round. The default export draws one frame, and `t` is the time in seconds.

const DOTS = 200;
const RADIUS = 400;

function drawDot(index: number, t: number): void {
  const reach = RADIUS + Math.sin(index * 7 + t * 3) * 99;
  x.fillStyle = `rgb(${index}, 99, 255)`;
  x.fillRect(c.width / 2 + Math.cos(index) * reach, c.height / 2 + Math.sin(index) * reach, 20, 20);
}

export default function (t: number): void {
  x.clearRect(0, 0, c.width, c.height);
  for (let index = DOTS; index > 0; index--) drawDot(index, t);
}
