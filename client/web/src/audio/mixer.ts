// What is heard from one car: its engine, tyres and impacts, and the engines nearest to it.
import { MathUtils, Vector3 } from "three";
import type { CarView, Picture } from "../scene/picture";
import { RoadFeel } from "../scene/road_feel";
import type { CarShape } from "../scene/shapes";
import { engineWave, EngineVoice, NoiseVoice, whiteNoise } from "./voices";

const rivalVoices = 3;
const earshotM = 120;
const soundMps = 343;

export class Mixer {
  private readonly master: GainNode;
  private readonly engine: EngineVoice;
  private readonly rivals: EngineVoice[];
  private readonly wind: NoiseVoice;
  private readonly squeal: NoiseVoice;
  private readonly gravel: NoiseVoice;
  private readonly kerb: NoiseVoice;
  private readonly impact: NoiseVoice;
  private readonly lamp: NoiseVoice;
  private shapes: readonly CarShape[] = [];
  private waves: PeriodicWave[] = [];
  private lastLights = 0;
  private readonly feel = new RoadFeel();
  private readonly towards = new Vector3();
  private readonly left = new Vector3();

  constructor(private readonly context: BaseAudioContext) {
    this.master = new GainNode(context, { gain: 0 });
    this.master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    const noise = whiteNoise(context);
    const band = (sharpness: number) => new NoiseVoice(context, noise, this.master, sharpness);
    this.engine = new EngineVoice(context, this.master);
    this.rivals = Array.from({ length: rivalVoices }, () => new EngineVoice(context, this.master));
    this.wind = band(0.5);
    this.squeal = band(22);
    this.gravel = band(0.8);
    this.kerb = band(6);
    this.impact = band(0.6);
    this.lamp = band(120);
  }

  load(cars: readonly CarShape[]): void {
    this.shapes = cars;
    this.waves = cars.map((car) => engineWave(this.context, car));
  }

  play(picture: Picture, car: CarView, elapsedS: number): void {
    const shape = this.shapes[car.model];
    if (!shape) return;
    // The sound fades unless another frame follows, as in a pause or a hidden tab.
    const nowS = this.context.currentTime;
    this.master.gain.cancelScheduledValues(nowS).setTargetAtTime(0.5, nowS, 0.05);
    this.master.gain.setTargetAtTime(0, nowS + 0.25, 0.05);

    this.engine.play(this.waves[car.model]!, car.rpm, car.effort, 0.3, 0);
    this.playRivals(picture, car);
    this.feel.update(car, shape, elapsedS);
    this.playTyres(car.velocity.length());
    if (this.feel.impactMps > 0) this.impact.strike(260, Math.min(this.feel.impactMps, 8), 0.09);
    if (picture.startLights !== this.lastLights) {
      this.lamp.strike(picture.startLights > 0 ? 660 : 1320, 22, 0.12);
    }
    this.lastLights = picture.startLights;
  }

  private playTyres(speedMps: number): void {
    const { sliding, loose, kerb } = this.feel;
    this.wind.play(300 + 7 * speedMps, 0.35 * Math.min(speedMps / 90, 1) ** 2);
    this.squeal.play(1150 - 300 * sliding + 80 * Math.random(), 4 * Math.sqrt(sliding));
    this.gravel.play(500 + 10 * speedMps, loose * (0.5 + 0.4 * Math.random()));
    this.kerb.play(50 + 1.25 * speedMps, 8 * kerb);
  }

  private playRivals(picture: Picture, car: CarView): void {
    this.left.set(0, 1, 0).applyQuaternion(car.orientation);
    let beyondM = 0;
    for (const voice of this.rivals) {
      let rival: CarView | undefined;
      let distanceM = earshotM;
      for (const other of picture.cars) {
        const awayM = other.position.distanceTo(car.position);
        if (other.ghost || awayM <= beyondM || awayM >= distanceM) continue;
        rival = other;
        distanceM = awayM;
      }
      beyondM = distanceM;
      const wave = rival && this.waves[rival.model];
      if (!rival || !wave) {
        voice.rest();
        continue;
      }
      const towards = this.towards.subVectors(rival.position, car.position).normalize();
      const closingMps = towards.dot(car.velocity) - towards.dot(rival.velocity);
      const doppler = 1 + MathUtils.clamp(closingMps / soundMps, -0.4, 0.4);
      const loudness = (0.22 * (1 - distanceM / earshotM)) / (1 + distanceM / 12);
      voice.play(wave, rival.rpm * doppler, rival.effort, loudness, -0.8 * towards.dot(this.left));
    }
  }
}
