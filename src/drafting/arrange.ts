import { contextOf, type Passage } from './passages/passage';

/** Passages that are printed together, in the order of their source. */
export type Group = Passage[];

/**
 * For each question, the picked passages with all that travels with them. Each is printed once,
 * under the first question that needs it, and an exception that was picked leads.
 */
export function arrange(picks: Passage[][]): Group[][] {
	const asked = picks.map((picked) => {
		const leads = ({ isException, leansOn }: Passage): number => Number(!!isException && !leansOn);
		return withCompanions(picked.toSorted((one, other) => leads(other) - leads(one)));
	});
	const chosen = new Set(asked.flat());
	const groups = new Map<object | string, Group>();
	return asked.map((passages) => {
		const own: Group[] = [];
		for (const passage of passages) {
			const key = groupKey(passage, chosen);
			const group = groups.get(key) ?? [];
			if (!group.length) own.push(group);
			if (!group.includes(passage)) group.push(passage);
			groups.set(
				key,
				group.sort((one, other) => one.position - other.position),
			);
		}
		return own;
	});
}

function withCompanions(picked: Passage[]): Passage[] {
	const all = new Set<Passage>();
	for (const passage of picked) {
		// A set is iterated to its end even as it grows.
		const reached = new Set([passage]);
		for (const { leansOn, brings } of reached) {
			for (const other of leansOn ? [leansOn, ...brings] : brings) reached.add(other);
		}
		for (const other of reached) all.add(other);
	}
	return [...all];
}

function groupKey(passage: Passage, chosen: Set<Passage>): object | string {
	// The fields of one record make one list.
	if (!passage.fact && passage.form === 'line') return contextOf(passage);
	let first = passage;
	while (first.leansOn) first = first.leansOn;
	if (first.answerWord && chosen.has(first.answerWord)) return first.answerWord;
	return first.form === 'cell' ? (first.fact as object) : first;
}
