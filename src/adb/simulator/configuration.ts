import { DENSITY, HEIGHT_PX, WIDTH_PX } from './widget';

/** What the simulated Android tells an activity. */
export interface AppConfiguration {
  night: boolean;
  fontScale: number;
  density: number;
  landscape: boolean;
  /** The app's own language, or empty. */
  locale: string;
}

export const DEFAULT_CONFIGURATION: AppConfiguration = {
  night: false,
  fontScale: 1,
  density: DENSITY,
  landscape: false,
  locale: '',
};

/** As `Configuration.toString` prints it. */
export function configurationText(configuration: AppConfiguration): string {
  const { night, fontScale, density, landscape, locale } = configuration;
  const sides = [WIDTH_PX, HEIGHT_PX].map((pixels) => Math.floor((160 * pixels) / density));
  const [width, height] = landscape ? sides.toReversed() : sides;
  const scale = Number.isInteger(fontScale) ? fontScale.toFixed(1) : fontScale;
  const locales = `${locale && `${locale.replace('-', '_')},`}en_US`;
  const mode = `${landscape ? 'land' : 'port'}${night ? ' night' : ''}`;
  return `{${scale} 310mcc260mnc [${locales}] ldltr sw${sides[0]}dp w${width}dp h${height}dp ${density}dpi nrml long ${mode} finger -keyb/v/h -nav/h s.2}`;
}
