import { Problem } from '../problem';
import { AUDIT_FORMAT, type AuditRow, type ChainKeys, sign } from './chain';

/** A signed note of how far the trail reached, to be kept outside the store. */
export type Anchor = Pick<AuditRow, 'seq' | 'key_id' | 'mac'>;

export function writeAnchor(keys: ChainKeys, { seq, key_id, mac }: Anchor): string {
	const fields = [`anchor${AUDIT_FORMAT}`, seq, key_id, mac].join('.');
	const key = keys.get(key_id);
	return `${fields}.${key ? sign(key, [fields]) : ''}`;
}

export function readAnchor(keys: ChainKeys, text: string): Anchor {
	const [, seq, keyId, mac] = text.trim().split('.');
	const anchor = { seq: Number(seq), key_id: Number(keyId), mac };
	if (!keys.has(anchor.key_id) || writeAnchor(keys, anchor) !== text.trim()) {
		throw new Problem(
			'badAnchor',
			"The anchor was not signed by this trail's keys. Check that it was copied whole; if it was, the store has been replaced or set back.",
		);
	}
	return anchor;
}
