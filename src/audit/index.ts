export { maskAddress } from './masking/mask-address';
export type { MaskField, Treatment } from './masking/mask-field';
export { maskItem, type MaskOptions } from './masking/mask-item';
export { PRESETS, presetFields, type PresetName } from './masking/presets';
export { scrubSubject, scrubText } from './masking/scrub-text';
