import { assertAllowed, folderName } from '../../account/grants';
import { Problem } from '../../problem';
import type { Inbox } from './inbox';

export function assertMayReceive({ account: { permissions }, settings }: Inbox): void {
	const { folder, organize } = settings;
	assertAllowed(permissions, 'inboxTrigger.receive', { folder });
	if (!organize) return;
	const target = organize.action === 'move' ? organize.folder : folder;
	assertAllowed(permissions, 'inboxTrigger.organize', { folder: target });
	if (organize.action === 'move' && (!target || folderName(target) === folder)) {
		throw new Problem(
			'badParameter',
			'Move needs a folder other than the one being watched. Choose one under Move To.',
		);
	}
}
