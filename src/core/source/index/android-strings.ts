import { emptyOutline, type Entry } from '../syntax/outline';
import type { OutlinedFile } from './read-project';

const OK = ['OK', '确定', '確定', '확인', 'Aceptar', 'ОК', 'Tamam', 'Oke', 'حسنًا'];
const CANCEL = [
  ...['Cancel', '取消', '취소', 'キャンセル', 'Cancelar', 'Abbrechen', 'Annuler', 'Annulla'],
  ...['Отмена', 'İptal', 'Batal', 'Anuluj', 'Annuleren', 'Hủy', 'إلغاء'],
];

/** Android shows `yes` and `no` as OK and Cancel. */
const TEXTS: Record<string, string[]> = {
  ok: OK,
  yes: OK,
  cancel: CANCEL,
  no: CANCEL,
  copy: ['Copy', '复制'],
  cut: ['Cut', '剪切'],
  paste: ['Paste', '粘贴'],
  copyUrl: ['Copy URL'],
  selectAll: ['Select all', '全选'],
  search_go: ['Search', '搜索'],
  dialog_alert_title: ['Attention', '注意'],
  unknownName: ['Unknown', '未知'],
  untitled: ['<Untitled>'],
};

/** `android.R.string`, which is in no project. */
export const ANDROID_STRINGS: OutlinedFile = {
  path: 'android/strings.xml',
  stamp: '',
  outline: {
    ...emptyOutline(),
    entries: Object.entries(TEXTS).flatMap(([name, texts]) =>
      texts.map((text): Entry => ({ kind: 'resource', key: `android:${name}`, text, line: 1 })),
    ),
  },
};
