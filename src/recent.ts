/** A cache that forgets what was used longest ago, once the sizes of its values pass `maxSize`. */
export class Recent<Value> {
	private readonly entries = new Map<string, { value: Value; size: number }>();
	private size = 0;

	constructor(private readonly maxSize: number) {}

	get(key: string): Value | undefined {
		const entry = this.entries.get(key);
		if (entry && this.entries.delete(key)) this.entries.set(key, entry);
		return entry?.value;
	}

	/** The newest value is kept whatever its size, since its maker is about to use it again. */
	set(key: string, value: Value, size: number): void {
		this.forget(key);
		for (const oldest of this.entries.keys()) {
			if (this.size + size <= this.maxSize) break;
			this.forget(oldest);
		}
		this.entries.set(key, { value, size });
		this.size += size;
	}

	private forget(key: string): void {
		this.size -= this.entries.get(key)?.size ?? 0;
		this.entries.delete(key);
	}
}
