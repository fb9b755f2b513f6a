// Every texture is painted here when the renderer is made.
import {
  CanvasTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { type Random, seededRandom, hash, roughNoise } from "./noise";

type Pen = CanvasRenderingContext2D;

function painted(width: number, height: number, paint: (pen: Pen, rand: Random) => void): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // Kept in main memory, where thousands of small strokes are quick.
  paint(canvas.getContext("2d", { willReadFrequently: true })!, seededRandom(width + height));
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = RepeatWrapping;
  return texture;
}

function block(pen: Pen, colour: string, x: number, y: number, width: number, height: number) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

function dab(pen: Pen, colour: string, x: number, y: number, radius: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function letter(pen: Pen, colour: string, text: string, x: number, y: number, size: number) {
  pen.fillStyle = colour;
  pen.font = `italic 800 ${size}px "Barlow Semi Condensed", system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, x, y, size * 6.5);
}

/** Tiles both ways. Red is speckle, green is broad cloud, and blue is fine cloud. */
export function grainTexture(): Texture {
  const size = 256;
  const texels = new Uint8Array(size * size * 4);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const broad = roughNoise(x / 64, y / 64, 5, size / 64);
      const fine = roughNoise(x / 8, y / 8, 2, size / 8);
      texels.set([hash(x, y) * 255, broad * 255, fine * 255, 255], (y * size + x) * 4);
    }
  }
  const texture = new DataTexture(texels, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/** Four boards in a row. The first has the game's name. */
export function advertTexture(): Texture {
  const boards = [
    ["CHICANE", "#d8231b", "#ffffff"],
    ["LOCKSTEP", "#f2f2ee", "#14264f"],
    ["240 Hz", "#14264f", "#ffd21f"],
    ["SLIPSTREAM", "#ffd21f", "#17191e"],
  ] as const;
  return painted(2048, 96, (pen) => {
    boards.forEach(([text, ground, ink], index) => {
      block(pen, ground, index * 512, 0, 512, 96);
      letter(pen, ink, text, index * 512 + 256, 50, 78);
    });
  });
}

/** Three boards that count down to a corner. */
export function distanceTexture(): Texture {
  return painted(384, 96, (pen) => {
    block(pen, "#f4f4f0", 0, 0, 384, 96);
    for (let i = 0; i < 3; i++) letter(pen, "#111318", String(50 * (i + 1)), i * 128 + 62, 50, 54);
  });
}

export function guardRailTexture(): Texture {
  return painted(128, 128, (pen) => {
    block(pen, "#33373a", 0, 0, 128, 128);
    for (let top = 0; top < 120; top += 40) {
      const steel = pen.createLinearGradient(0, top, 0, top + 36);
      ["#eef1f3", "#b4babf", "#747b81", "#dfe3e6", "#8e959b"].forEach((colour, stop) =>
        steel.addColorStop(stop / 4, colour),
      );
      pen.fillStyle = steel;
      pen.fillRect(0, top, 128, 36);
    }
    block(pen, "#22262a80", 0, 0, 5, 128);
  });
}

export function tyreWallTexture(): Texture {
  return painted(256, 128, (pen) => {
    block(pen, "#0c0d0f", 0, 0, 256, 128);
    for (let stack = 0; stack < 8; stack++) {
      pen.fillStyle = stack < 4 ? "#d02a20" : "#e9e9e4";
      for (let tyre = 0; tyre < 5; tyre++) {
        pen.beginPath();
        pen.roundRect(stack * 32 + 0.5, tyre * 25.6 + 1, 31, 23, 6);
        pen.fill();
      }
    }
  });
}

export function fenceTexture(): Texture {
  return painted(256, 128, (pen) => {
    for (let x = 0; x < 256; x += 8) block(pen, "#aab2b850", x, 0, 1, 128);
    for (let y = 0; y < 128; y += 6) block(pen, "#aab2b850", 0, y, 256, 1);
    for (let y = 0; y < 128; y += 42) block(pen, "#8d959b", 0, y, 256, 1);
    block(pen, "#70787e", 0, 0, 6, 128);
  });
}

/** One row of seats. */
export function crowdTexture(): Texture {
  return painted(1024, 48, (pen, rand) => {
    block(pen, "#252b38", 0, 0, 1024, 48);
    for (let x = 0; x < 1024; x += 21.33) {
      block(pen, "#27509c", x + 1, 28, 18, 20);
      if (rand(0, 1) < 0.15) continue;
      const top = rand(13, 22);
      block(
        pen,
        `hsl(${rand(0, 1) < 0.5 ? rand(0, 50) : rand(195, 225)} ${rand(0, 85)}% ${rand(30, 90)}%)`,
        x + 2,
        top,
        17,
        48,
      );
      dab(pen, `hsl(24 45% ${rand(28, 76)}%)`, x + 10.5, top - 6, 5.5);
    }
  });
}

function paintBroadleaf(pen: Pen, rand: Random, middle: number, hue: number): void {
  block(pen, "#3a2e22", middle - 6, 230, 12, 154);
  for (let clump = 0; clump < 64; clump++) {
    const y = 290 - clump * 3.8;
    const x = middle + rand(-1, 1) * 88 * Math.sqrt(1 - ((y - 185) / 140) ** 2);
    for (let leaf = 0; leaf < 70; leaf++) {
      const [angle, reach] = [rand(0, 2 * Math.PI), 30 * Math.sqrt(rand(0, 1))];
      const [dx, dy] = [Math.cos(angle) * reach, Math.sin(angle) * reach * 0.8];
      const light = 17 + clump * 0.17 - dy * 0.36 + dx * 0.1 + rand(-3, 3);
      dab(pen, `hsl(${hue - light * 0.6} 44% ${light}%)`, x + dx, y + dy, rand(2, 4.5));
    }
  }
}

function paintConifer(pen: Pen, rand: Random, middle: number): void {
  block(pen, "#33281e", middle - 4, 100, 8, 284);
  for (let y = 325; y > 6; y -= 2) {
    const reach = y * 0.27 * rand(0.5, 1) * (1 + 0.25 * Math.sin(y / 4.5));
    for (let needle = 0; needle < 6 + y / 12; needle++) {
      const out = rand(-1, 1);
      const light = 12 + Math.abs(out) * 10 + (325 - y) / 60 + rand(-3, 4);
      const sag = Math.abs(out) * reach * 0.35;
      dab(pen, `hsl(${125 - light} 36% ${light}%)`, middle + out * reach, y + sag, rand(1.5, 3.5));
    }
  }
}

/** Three trees in a row. */
export function treeTexture(): Texture {
  return painted(768, 384, (pen, rand) => {
    paintBroadleaf(pen, rand, 128, 112);
    paintBroadleaf(pen, rand, 384, 96);
    paintConifer(pen, rand, 640);
  });
}

export const PitBoard = { entry: 0, limit: 1, end: 2 } as const;

/** Three square boards in a row, in the order of `PitBoard`. */
export function pitBoardTexture(limitKph: number, onLeft: boolean): Texture {
  return painted(384, 128, (pen) => {
    block(pen, "#1f6fd0", 0, 0, 128, 128);
    letter(pen, "#ffffff", "PIT", 62, 44, 64);
    pen.beginPath();
    const towards = onLeft ? -1 : 1;
    pen.lineTo(64 + towards * 44, 96);
    pen.lineTo(64 + towards * 10, 74);
    pen.lineTo(64 + towards * 10, 118);
    pen.rect(64 - towards * 40, 88, towards * 50, 16);
    pen.fill();
    block(pen, "#f4f4f0", 128, 0, 256, 128);
    for (const [x, ring, ink] of [
      [192, "#d8231b", "#111318"],
      [320, "#111318", "#8a8f98"],
    ] as const) {
      dab(pen, ring, x, 64, 61);
      dab(pen, "#f4f4f0", x, 64, 49);
      letter(pen, ink, String(limitKph), x - 2, 67, 58);
    }
    pen.translate(320, 64);
    pen.rotate(-Math.PI / 4);
    block(pen, "#111318", -56, -5, 112, 10);
  });
}
