import { labelOf } from './field-values';
import { markerOfHeading } from './markers';

export function isPrivateName(name: string): boolean {
	return markerOfHeading(labelOf(name)) !== undefined;
}
