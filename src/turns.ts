/** Runs pieces of work one after another, in the order that they were asked for. */
export class Turns {
	private last: Promise<unknown> = Promise.resolve();

	take<T>(work: () => Promise<T> | T): Promise<T> {
		const result = this.last.then(work);
		this.last = result.catch(() => undefined);
		return result;
	}
}
