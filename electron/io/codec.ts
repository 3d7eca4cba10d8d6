import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Codec } from '../../shared/base';

export const codec: Codec = {
  encode: (content, encoding) => (encoding === 'utf8' ? Buffer.from(content) : iconv.encode(content, encoding)),
  decode(bytes, encoding) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (encoding === 'utf8') return isUtf8(buffer) ? buffer.toString() : null;
    const content = iconv.decode(buffer, encoding);
    return content.includes('\ufffd') ? null : content;
  },
};
