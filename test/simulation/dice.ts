import { createHash } from 'node:crypto';

/** Every choice in a schedule comes from here, so its seed replays it. */
export class Dice {
	private throws = 0;

	constructor(private readonly seed: number) {}

	/** A whole number from 0 up to, but not including, `limit`. */
	below(limit: number): number {
		const digest = createHash('sha256').update(`${this.seed} ${this.throws++}`).digest();
		return digest.readUInt32BE() % limit;
	}

	oneIn(odds: number): boolean {
		return this.below(odds) === 0;
	}

	pick<T>(choices: readonly T[]): T {
		return choices[this.below(choices.length)];
	}
}
