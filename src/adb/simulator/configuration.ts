import type { AppConfiguration, Settings } from './settings';
import { DENSITY, HEIGHT_PX, WIDTH_PX } from './widget';

/** The configuration that the stored values come to for the app in front. */
export function configurationOf(
  { stored, configuration, appIgnores }: Settings,
  packageName: string,
  isLauncher: boolean,
): AppConfiguration {
  const { font_scale, accelerometer_rotation, user_rotation } = stored.system;
  const turned = accelerometer_rotation === '0' && Number(user_rotation) % 2 === 1;
  return {
    night: stored.night === 'yes',
    // Deleting the key does not change the text.
    fontScale: Number(font_scale ?? configuration.fontScale),
    density: stored.density ?? DENSITY,
    landscape: turned && !isLauncher && !appIgnores.includes('rotation'),
    locale: stored.locales[packageName]?.split(',')[0] ?? '',
  };
}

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
