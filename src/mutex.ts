/** Runs pieces of work one after another, in the order that they were asked for. */
export class Mutex {
	private last: Promise<unknown> = Promise.resolve();

	run<T>(work: () => Promise<T> | T): Promise<T> {
		const result = this.last.then(work);
		this.last = result.catch(() => undefined);
		return result;
	}
}
