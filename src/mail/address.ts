/** The mailbox that an address leads to: in lower case, and without a "+tag" (RFC 5233). */
export function baseAddress(address: string): string {
	return address
		.trim()
		.toLowerCase()
		.replace(/^([^+@"]+)\+[^@]*@/, '$1@');
}

export function domainOf(address: string): string {
	return address.slice(address.lastIndexOf('@') + 1).toLowerCase();
}
