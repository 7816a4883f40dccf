import { Problem } from '../problem';
import type { Reader } from '../store/store';

/** What the trail has in place of the name of a person who decided. */
export function pseudonymOf({ keys }: Reader, name: string): string {
	if (name)
		return keys
			.keyFor('reviewer', name.normalize().toLowerCase().replace(/\s+/g, ' '))
			.slice(0, 16);
	throw new Problem(
		'noReviewer',
		'Reviewer is empty, so nothing was decided and the mail still waits. Give the name of the person who decided.',
	);
}
