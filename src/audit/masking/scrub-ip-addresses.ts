const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`;
const NOT_A_VERSION = String.raw`(?<!\bv|\b(?:version|firmware|build|release):? )`;
const IPV4 = new RegExp(
	String.raw`(?<!\d|\d\.)${NOT_A_VERSION}${OCTET}(?:\.${OCTET}){3}(?!\.?\d)`,
	'gi',
);
const IPV6_CANDIDATE =
	/(?<![a-z\d])(?:[\da-f]{0,4}:){2,8}(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{1,4}|(?<=::))(?![a-z\d])/gi;

export function scrubIpAddresses(text: string): string {
	return text
		.replace(IPV6_CANDIDATE, (found) => (isIpv6(found) ? '[ip]' : found))
		.replace(IPV4, '[ip]');
}

/** Times have too few groups. Hardware addresses have six, and go too. */
function isIpv6(candidate: string): boolean {
	const groups = candidate.split(':').filter(Boolean);
	return groups.length >= 6 || (candidate.includes('::') && /\d/.test(candidate));
}
