import { text } from '../../shared/base';
import { toast } from './feedback';

/** Offers a file for saving: by the system's dialog on the desktop, as a download in a browser. */
export function saveFile(name: string, content: Blob | Uint8Array | string): void {
  const url = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement('a'), { href: url, download: name.replace(/[\\/:*?"<>|]/g, '_') }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function pickFile(chosen: (file: File) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
  input.click();
}

export function readBase64(file: File, use: (base64: string) => void, failed = (): void => {}): void {
  const reader = new FileReader();
  reader.onload = () => use(String(reader.result).split('base64,')[1] ?? '');
  reader.onerror = () => {
    toast(text(`${file.name} cannot be read. Is it a folder?`, `无法读取 ${file.name}，它是文件夹吗？`));
    failed();
  };
  reader.readAsDataURL(file);
}

/** For plain HTTP, which has no `navigator.clipboard`. Text outside an open modal dialog cannot be selected. */
function copyBySelecting(content: string): void {
  const field = Object.assign(document.createElement('textarea'), {
    value: content,
    className: 'visually-hidden',
    readOnly: true,
  });
  (document.querySelector('dialog.modal') ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  if (!isCopied) throw new Error('The browser refused to copy');
}

const NOT_COPIED = text(
  'The clipboard could not be written. Select the text and copy it.',
  '无法写入剪贴板，请选中文字后手动复制。',
);

export async function copyText(content: string): Promise<void> {
  try {
    if (navigator.clipboard) await navigator.clipboard.writeText(content);
    else copyBySelecting(content);
    toast(text('Copied', '已复制'), 'done');
  } catch {
    toast(NOT_COPIED);
  }
}
