export { maskAddress } from './masking/mask-address';
export { scrubSubject, scrubText } from './masking/scrub-text';
