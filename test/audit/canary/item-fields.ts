import { OWN_ITEM_FIELDS } from '../../../src/audit/masking/own-item-fields';
import type { Json } from '../../../testkit/engine';

/** These two nodes output flat items that are masked already, so a field only has to be named. */
const ALREADY_MASKED: Record<string, string> = {
	replyLedger: `id state reason address subject receivedAt folder uid workflow attempt retryAt
		migrated verdict evidence node uidValidity lastUid startedAt sweptAt paused replayed hours
		received outcomes notices rules readback open needsAttention text route assurance reasons
		waitingSince handle added routes assurances waiting attention days secondsToReply mostUsedFacts html
		running triggerRunning detail dismissed retentionDays fault tokens usage link footers`,
	auditTrail: `seq at event outcome workflow node execution mailbox message correspondent address
		subject fields details ok rows firstBreak tail anchor summary format erased records
		mail facts gate send readback route maskWarnings`,
};

function undeclared(value: unknown, path: string): string[] {
	if (Array.isArray(value)) return value.flatMap((member) => undeclared(member, path));
	const treatment = OWN_ITEM_FIELDS[path];
	if (treatment === 'drop') return [];
	if (value && typeof value === 'object') {
		return Object.entries(value).flatMap(([name, inner]) => undeclared(inner, `${path}.${name}`));
	}
	const isEmptyGroup = Object.keys(OWN_ITEM_FIELDS).some((known) => known.startsWith(`${path}.`));
	return treatment || value === undefined || (value === null && isEmptyGroup) ? [] : [path];
}

/** The fields of one of our items that have no declared treatment. `draft` is the model's. */
export function undeclaredFields(type: string, { draft: _draft, ...json }: Json): string[] {
	const named = ALREADY_MASKED[type]?.split(/\s+/);
	return Object.entries(json).flatMap(([name, value]) => {
		if (!named) return undeclared(value, name);
		return named.includes(name) ? [] : [`${type}: ${name}`];
	});
}
