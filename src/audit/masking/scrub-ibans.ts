const CANDIDATE = /(?<![a-z\d])[a-z]{2}\d{2}(?:[ \u00a0.-]?[a-z\d]){11,30}/gi;
const SHORTEST = 15;

export function scrubIbans(text: string): string {
	let scrubbed = '';
	let done = 0;
	CANDIDATE.lastIndex = 0;
	for (let found = CANDIDATE.exec(text); found; found = CANDIDATE.exec(text)) {
		const length = ibanLength(found[0]);
		CANDIDATE.lastIndex = found.index + Math.max(length, 1);
		if (length === 0) continue;
		scrubbed += `${text.slice(done, found.index)}[iban]`;
		done = CANDIDATE.lastIndex;
	}
	return scrubbed + text.slice(done);
}

/** A candidate runs on into the words after it, so each end of a group is tried. */
function ibanLength(candidate: string): number {
	let compact = '';
	let checked = 0;
	let plausible = 0;
	for (const group of candidate.matchAll(/[a-z\d]+/gi)) {
		compact += group[0];
		const end = group.index + group[0].length;
		const digits = compact.replace(/\D/g, '').length;
		if (compact.length < SHORTEST || digits < 8) continue;
		if (hasValidChecksum(compact)) checked = end;
		// An IBAN with a typing error still gives the account away.
		if (digits >= 12 && /\d$/.test(compact)) plausible = end;
	}
	return checked || plausible;
}

/** ISO 13616: with the first four characters moved to the end, the number is 1 modulo 97. */
function hasValidChecksum(iban: string): boolean {
	let remainder = 0;
	for (const character of iban.slice(4) + iban.slice(0, 4)) {
		const value = parseInt(character, 36);
		remainder = (remainder * (value > 9 ? 100 : 10) + value) % 97;
	}
	return remainder === 1;
}
