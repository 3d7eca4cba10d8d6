import iconv from 'iconv-lite';
import type { Codec } from '../../shared/base/world';

export const codec: Codec = {
  encode: (content, encoding) => (encoding === 'gbk' ? iconv.encode(content, 'gbk') : Buffer.from(content)),
  decode(bytes, encoding) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const content = encoding === 'gbk' ? iconv.decode(buffer, 'gbk') : buffer.toString();
    return content.includes('\ufffd') && !buffer.equals(codec.encode(content, encoding)) ? null : content;
  },
};
