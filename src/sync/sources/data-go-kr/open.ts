import { unescape } from 'node:querystring';
import type { DataGoKrOptions, DataGoKrSource } from '../../../job/sources/data-go-kr';
import type { Paging } from '../../../job/sources/http';
import type { ApiStyle, Contents } from '../http/api-style';
import type { Body } from '../http/body';
import { ContentsReader } from '../http/contents';
import { openApi } from '../http/read-api';
import type { OpenSource, SourceRequest } from '../source';
import { NO_DATA } from './codes';
import { codeIn, isOdcloud, itemsIn, saysNoRows, totalIn } from './envelope';
import { PORTAL_ERRORS } from './errors';

// Large, since the daily quota counts calls. A service that caps its pages is followed down.
const DEFAULT_PAGE_SIZE = 1000;
const KEY_IN_URL = /[?&](servicekey)=([^&#]+)/i;
const ODCLOUD_URL = /^\s*https?:\/\/api\.odcloud\.kr\/|\/uddi(:|%3A)/i;

export function openDataGoKr(source: DataGoKrSource, request: SourceRequest): Promise<OpenSource> {
  return openApi(source, request, (url) => new Portal(url, source.options));
}

class Portal implements ApiStyle {
  readonly accept = '*/*';
  readonly errors = PORTAL_ERRORS;
  readonly params: Record<string, string>;
  paging: Paging;
  private readonly odcloudPaging: Paging;
  private readonly custom: ContentsReader;

  constructor(
    readonly url: string,
    readonly options: DataGoKrOptions,
  ) {
    const { paging, pageSize = DEFAULT_PAGE_SIZE } = options;
    this.params = keyParameter(url, options);
    this.custom = new ContentsReader(options);
    this.odcloudPaging = paging ?? { page: 'page', size: 'perPage', pageSize, start: 1 };
    this.paging = ODCLOUD_URL.test(url)
      ? this.odcloudPaging
      : (paging ?? { page: 'pageNo', size: 'numOfRows', pageSize, start: 1 });
  }

  contentsOf(body: Body): Contents {
    if (isOdcloud(body)) this.paging = this.odcloudPaging;
    if (codeIn(body) === NO_DATA) return { items: [] };
    const total = this.options.total ? this.custom.totalIn(body) : totalIn(body);
    const usual = this.options.items ? [] : itemsIn(body);
    const none = !this.custom.holdsRows(body) && saysNoRows(body);
    if (usual.length > 0 || none) return { items: usual, total };
    return { items: this.custom.itemsIn(body, total), total };
  }
}

/** The key decoded, whichever spelling was given, since every parameter is encoded on its way out. */
function keyParameter(url: string, { serviceKey }: DataGoKrOptions): Record<string, string> {
  const [, name = 'serviceKey', inUrl] = KEY_IN_URL.exec(url) ?? [];
  const key = serviceKey?.trim() || inUrl;
  if (key) return { [name]: unescape(key) };
  throw new Error('`serviceKey` is empty. Is the variable that holds your data.go.kr key set?');
}
