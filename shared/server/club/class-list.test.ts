import { expect, test } from 'vitest';
import { readClassList } from './class-list';

const BOTH = ['Ann Lee', 'Bo Wu'];

test.each([
  ['one to a line', 'Ann Lee\nBo Wu', BOTH],
  ['blank lines, spaces and Windows’ line ends', '\r\n  Ann   Lee \r\n\r\n\t\r\nBo\u00a0Wu\r\n', BOTH],
  ['a byte order mark before the header', '\ufeffName\nAnn Lee\nBo Wu', BOTH],
  ['numbers', '1. Ann Lee\n2) Bo Wu', BOTH],
  ['numbers with only a space', '1 Ann Lee\n02 Bo Wu', BOTH],
  ['bullets', '- Ann Lee\n• Bo Wu', BOTH],
  ['a number that is part of the name', 'Pupil 1\nPupil 2', ['Pupil 1', 'Pupil 2']],
  ['a column of numbers', '1\tAnn Lee\n2\tBo Wu\n3\t', BOTH],
  ['a header', 'No.\tStudent name\tClass\tTutor\n1\tAnn Lee\t3B\tMs Hill\n2\tBo Wu\t3B\tMs Hill', BOTH],
  ['a title above the header', 'Year 3, autumn\t\t\n\nNo\tPupil’s name\n1\tAnn Lee\n2\tBo Wu', BOTH],
  ['a header that is repeated for a second page', 'Name\nAnn Lee\nName\nBo Wu', BOTH],
  ['two halves under a header', 'Surname\tFirst name\nLee\tAnn\nWu\tBo', BOTH],
  ['two halves with none', 'S1001\tAnn\tLee\tF\t3B\t2021-04-05\nS1002\tBo\tWu\tM\t3B\tbo@example.org', BOTH],
  ['CSV', 'id,name,class\n1,"Lee, Ann",3B\n2,Bo Wu,3B', ['Lee, Ann', 'Bo Wu']],
  ['CSV with semicolons', '1;Ann Lee\n2;Bo Wu', BOTH],
  ['family names first', 'Lee, Ann\nWu, Bo', ['Lee, Ann', 'Wu, Bo']],
  ['one line of names', 'Ann Lee, Bo Wu', BOTH],
  ['a stray quotation mark', '"Ann Lee\nBo Wu', BOTH],
  ['Chinese, numbered and padded', '1、张　三\n2．李小龙\n3王五', ['张三', '李小龙', '王五']],
  ['Chinese on one line', '张三、李四，王五', ['张三', '李四', '王五']],
  [
    'a Chinese roster in two blocks',
    '序号\t姓 名\t性别\t序号\t姓名\n1\t张三\t男\t3\t王五\n2\t李四\t女\t\t',
    ['张三', '李四', '王五'],
  ],
  ['a Chinese roster with no header', '20230101\t张三\t男\t三年级2班\n20230102\t李四\t女\t三年级2班', ['张三', '李四']],
  ['a header in other words', 'Name of pupil\nAnn Lee\nNickname\nBo Wu', BOTH],
  ['Chinese remarks beside the names', '1\t张三\t优秀\t2\t李四\t良好', ['张三', '李四']],
  ['a title and a total', 'Year 5 class list\nAnn Lee\nBo Wu\nTotal: 2', BOTH],
  ['a Chinese title and total', '五年级一班名单\n张三\n共 1 人', ['张三']],
  ['names that are also words', 'Jo List\nCount Basie', ['Jo List', 'Count Basie']],
  ['nothing', ' \n\n12\n', []],
])('a class list with %s', (_, pasted, names) => {
  expect(readClassList(pasted).names).toEqual(names);
});

test('a name that stands twice is added once, and reported', () => {
  expect(readClassList('Ann Lee\nBo\nann  lee')).toEqual({ names: ['Ann Lee', 'Bo'], repeated: ['Ann Lee'] });
});
