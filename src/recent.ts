/** Remembers the results for the last few keys. */
export class Recent<Value> {
	private readonly values = new Map<string, Value>();

	constructor(private readonly size: number) {}

	get(key: string, compute: () => Value): Value {
		const value = this.values.get(key) ?? compute();
		this.values.delete(key);
		this.values.set(key, value);
		if (this.values.size > this.size) this.values.delete(this.values.keys().next().value!);
		return value;
	}
}
