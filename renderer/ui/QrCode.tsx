import { useMemo } from 'preact/hooks';
import { encode } from 'uqr';

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

/** Uses the lowest error correction, which gives the largest modules. A code on a screen cannot be damaged. */
function outlineOf(content: string): { size: number; path: string } {
  const { size, data } = encode(content, { ecc: 'L', border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return { size, path: squares.join('') };
}

/** Black on white in both themes, as some cameras read nothing else. Its size is set by the class `qr-code`. */
export function QrCode({ content, label }: { content: string; label: string }) {
  const { size, path } = useMemo(() => outlineOf(content), [content]);
  return (
    <svg class="qr-code" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
