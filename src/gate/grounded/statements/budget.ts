/** Enough for a reply at the length limit that rewords a few facts of the usual size. */
const MAX_WORK = 20_000;

/** Bounds the comparisons for one reply. What is left when it runs out is held. */
export class Budget {
	private left = MAX_WORK;

	get isSpent(): boolean {
		return this.left < 0;
	}

	/** Whether there is enough left to compare this many terms with one another. */
	affords(terms: number): boolean {
		this.left -= terms + terms ** 2 / 40;
		return !this.isSpent;
	}
}
