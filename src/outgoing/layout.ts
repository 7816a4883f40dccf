import { Problem } from '../problem';

export const LOGO_ID = 'logo@safe-reply';

export const PLAIN_LAYOUT = `<!doctype html>
<html>
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"></head>
<body>
<div style="max-width:600px;font-family:Arial,Helvetica,sans-serif;font-size:15px;line-height:1.5;overflow-wrap:break-word">
{reply}
{logo}
</div>
</body>
</html>`;

const MAX_LAYOUT_LENGTH = 100_000;

export function assertLayout(layout: string, hasLogo: boolean): void {
	if (layout.length > MAX_LAYOUT_LENGTH) {
		throw new Problem(
			'badLayout',
			`The HTML Layout has over ${MAX_LAYOUT_LENGTH} characters. Shorten it, and give a picture as the Logo.`,
		);
	}
	const [before, ...after] = layout.split('{reply}');
	// Inside a tag or a comment, the reply would be an attribute or would not show.
	const isOpen = (start: string, end: string): boolean =>
		before.lastIndexOf(start) > before.lastIndexOf(end);
	if (after.length !== 1 || isOpen('<', '>') || isOpen('<!--', '-->')) {
		throw new Problem(
			'badLayout',
			'The HTML Layout must have {reply} once, between two tags, where the text goes.',
		);
	}
	if (hasLogo && !layout.includes('{logo}')) {
		throw new Problem(
			'badLayout',
			'The HTML Layout has no place for the Logo. Put {logo} where it should show.',
		);
	}
}
