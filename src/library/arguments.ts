import { Problem } from '../problem';

/**
 * What an argument must be: a kind, a list of one shape, an object whose optional fields end in
 * `?`, or a function that chooses among shapes by the value.
 */
export type Shape = Kind | [Shape] | { [field: string]: Shape } | ((value: unknown) => Shape);

type Kind =
	'text' | 'text or null' | 'text or a Buffer' | 'a Buffer' | 'a day, as 2026-12-31' | 'anything';

function kindOf(value: unknown): string {
	if (value == null) return value === null ? 'null' : 'missing';
	if (typeof value === 'string') return 'text';
	if (ArrayBuffer.isView(value)) return Buffer.isBuffer(value) ? 'a Buffer' : 'a typed array';
	if (Array.isArray(value)) return 'a list';
	return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

function* faults(value: unknown, shape: Shape, path: string[]): Generator<string> {
	if (typeof shape === 'function') return yield* faults(value, shape(value), path);
	const wanted = typeof shape === 'string' ? shape : kindOf(shape);
	if (wanted !== 'anything' && !wanted.split(' or ').includes(kindOf(value))) {
		yield `"${path.join('.')}" to be ${wanted}, but it is ${kindOf(value)}`;
	} else if (Array.isArray(shape)) {
		for (const [index, member] of (value as unknown[]).entries()) {
			yield* faults(member, shape[0], [...path, String(index)]);
		}
	} else if (typeof shape === 'object') {
		for (const [key, inner] of Object.entries(shape)) {
			const name = key.replace('?', '');
			const field = (value as Record<string, unknown>)[name];
			if (field !== undefined || name === key) yield* faults(field, inner, [...path, name]);
		}
	}
}

/**
 * For callers in plain JavaScript: when `run` fails unexpectedly, names the arguments that are
 * wrong. They are looked at only then, so a call that works costs nothing and is never refused.
 */
export function withArguments<Run extends (...args: never[]) => unknown>(
	run: Run,
	shapes: Record<string, Shape>,
): Run {
	const wrapped = (...args: never[]): unknown => {
		const explain = (error: unknown): never => {
			if (error instanceof Problem) throw error;
			const named = Object.keys(shapes).map((key, index) => [key.replace('?', ''), args[index]]);
			// The first may be a harmless one, such as a null that stands for a missing field.
			const [...found] = faults(Object.fromEntries(named), shapes, []);
			if (!found.length) throw error;
			throw new Problem('badInput', `${run.name} needs ${found.slice(0, 3).join('; and ')}.`);
		};
		try {
			const result = run(...args);
			return result instanceof Promise ? result.catch(explain) : result;
		} catch (error) {
			return explain(error);
		}
	};
	return Object.defineProperty(wrapped, 'name', { value: run.name }) as Run;
}
