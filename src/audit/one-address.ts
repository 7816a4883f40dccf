import { Problem } from '../problem';
import { findAddresses } from './masking/mask-address';

/**
 * The address in a text such as "Ana <ana@example.com>" or a mailto: link. Anything else is
 * refused, since it would match nobody and still look like a finished erasure or an empty trail.
 */
export function oneAddressIn(text: string, label: string): string {
	const found = new Set(findAddresses(text).map((address) => address.toLowerCase()));
	if (found.size > 1) {
		throw new Problem('manyAddresses', `${label} is a list of addresses. Give one at a time.`);
	}
	// Mail also comes from addresses with no proper domain, such as root@localhost.
	const [address = /[^\s<>]+@[^\s<>]+/.exec(text.slice(0, 1000))?.[0]] = found;
	if (address) return address;
	throw new Problem('noAddress', `${label} is not an email address. Enter the person's address.`);
}
