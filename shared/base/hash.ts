import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** SHA-256 of the UTF-8 text, as 64 hex digits. */
export const hash = (content: string): string => bytesToHex(sha256(utf8ToBytes(content)));
