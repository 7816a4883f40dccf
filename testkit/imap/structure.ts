/** ENVELOPE and BODYSTRUCTURE (RFC 3501, 7.4.2). */
import addressparser from 'nodemailer/lib/addressparser';
import { Part } from './mime';
import { quote } from './syntax';

export function envelope(part: Part): string {
	const field = (name: string): string => quote(part.value(name));
	const from = part.value('from');
	const people = [
		from,
		part.value('sender') ?? from,
		part.value('reply-to') ?? from,
		...['to', 'cc', 'bcc'].map((name) => part.value(name)),
	].map(addresses);
	const ids = [field('in-reply-to'), field('message-id')];
	return `(${[field('date'), field('subject'), ...people, ...ids].join(' ')})`;
}

function addresses(value = ''): string {
	const entries = addressparser(value, { flatten: true }).map(({ name, address = '' }) => {
		const [local, domain = ''] = address.split(/@(?=[^@]*$)/);
		return `(${quote(name || undefined)} NIL ${quote(local)} ${quote(domain)})`;
	});
	return entries.length ? `(${entries.join('')})` : 'NIL';
}

export function bodyStructure(part: Part): string {
	const [type, subtype] = part.type.split('/');
	const parameters = pairs(part.structured('content-type').parameters);
	const { token, parameters: details } = part.structured('content-disposition');
	const disposition = token ? `(${quote(token)} ${pairs(details)})` : 'NIL';
	const { children } = part;
	if (children.length) {
		const inner = children.map(bodyStructure).join('');
		return `(${inner} ${quote(subtype)} ${parameters} ${disposition} NIL NIL)`;
	}
	const fields = [
		quote(type),
		quote(subtype),
		parameters,
		quote(part.value('content-id')),
		quote(part.value('content-description')),
		quote(part.value('content-transfer-encoding') ?? '7bit'),
		part.body.length,
	];
	if (part.type === 'message/rfc822') {
		const enclosed = new Part(part.body);
		fields.push(envelope(enclosed), bodyStructure(enclosed));
	}
	if (type === 'text' || part.type === 'message/rfc822') {
		fields.push(part.body.split('\n').length - 1);
	}
	return `(${fields.join(' ')} NIL ${disposition} NIL NIL)`;
}

function pairs(parameters: Map<string, string>): string {
	return parameters.size ? `(${[...parameters].flat().map(quote).join(' ')})` : 'NIL';
}
