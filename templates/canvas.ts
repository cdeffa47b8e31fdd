// Embers that circle the pointer. The contest's page provides `a`, the canvas, and `c`, its 2D context.

interface Ember {
  x: number;
  y: number;
  speedX: number;
  speedY: number;
  hue: number;
}

const EMBER_COUNT = 500;
const PULL = 0.2;
const SWIRL = 0.03;
const DRAG = 0.99;

const centre = { x: a.width / 2, y: a.height / 2 };

function createEmber(): Ember {
  return {
    x: Math.random() * a.width,
    y: Math.random() * a.height,
    speedX: Math.random() * 8 - 4,
    speedY: Math.random() * 8 - 4,
    hue: Math.random() * 90 - 40,
  };
}

function move(ember: Ember): void {
  const angle = Math.atan2(centre.y - ember.y, centre.x - ember.x);
  ember.speedX = ember.speedX * DRAG + Math.cos(angle) * PULL - Math.sin(angle) * SWIRL;
  ember.speedY = ember.speedY * DRAG + Math.sin(angle) * PULL + Math.cos(angle) * SWIRL;
  ember.x += ember.speedX;
  ember.y += ember.speedY;
}

function draw(ember: Ember): void {
  c.fillStyle = `hsl(${ember.hue},100%,60%)`;
  c.fillRect(ember.x, ember.y, 2, 2);
}

/** Dims the last frame and does not clear it, which leaves trails. */
function fade(): void {
  c.fillStyle = '#0012';
  c.fillRect(0, 0, a.width, a.height);
}

a.style.background = '#001';
const embers = Array.from({ length: EMBER_COUNT }, createEmber);

a.onpointermove = (event) => {
  centre.x = event.offsetX;
  centre.y = event.offsetY;
};

setInterval(() => {
  fade();
  for (const ember of embers) {
    move(ember);
    draw(ember);
  }
}, 16);
