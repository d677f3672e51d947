import { describe } from 'vitest';
import { labelledScreen, stringsXml } from '../../../../tests/support/labelled';

const FILES = {
  'settings.gradle': "include ':app'",
  'app/build.gradle': 'android { defaultConfig { applicationId "com.example.notes" } }',
  'app/src/main/AndroidManifest.xml': `<manifest><application android:label="@string/app">
<activity android:name=".GardenActivity" android:label="@string/garden" />
<activity android:name=".ShopActivity" android:label="@string/garden" android:exported="false" />
</application></manifest>`,
  'app/src/main/res/values/strings.xml': stringsXml(
    {
      app: 'Sprout',
      garden: 'My garden',
      water: 'Water now',
      beds: 'Beds',
      left: 'days left',
      dig: 'Dig it up?',
      units: 'Units',
      metric: 'Metric',
      frost: 'Frost warning',
      rain: 'Rain warning',
      city: 'City',
    },
    `<string-array name="units"><item>@string/metric</item><item>Imperial</item></string-array>
<style name="WaterButton"><item name="android:text">@string/water</item></style>`,
  ),
  'app/src/main/res/layout/garden.xml': `<LinearLayout android:id="@+id/garden_root">
<androidx.appcompat.widget.Toolbar android:id="@+id/toolbar" />
<com.google.android.material.tabs.TabLayout android:id="@+id/seasons" />
<Spinner android:id="@+id/bed_picker" />
<TextView android:id="@+id/offline" android:text="@string/beds" android:visibility="gone" />
<TextView android:text="@string/beds" android:textStyle="bold" />
<androidx.recyclerview.widget.RecyclerView android:id="@+id/plants" />
<Button style="@style/WaterButton" />
</LinearLayout>`,
  'app/src/main/res/layout/plant_row.xml': `<LinearLayout android:id="@+id/plant">
<TextView android:id="@+id/name" android:maxLines="1" />
<TextView android:id="@+id/due" />
</LinearLayout>`,
  'app/src/main/res/layout/product_row.xml': `<LinearLayout android:id="@+id/product">
<TextView android:id="@+id/name" android:maxLines="2" />
<TextView android:id="@+id/price" />
</LinearLayout>`,
  'app/src/main/res/xml/settings.xml': `<PreferenceScreen>
<ListPreference android:key="units" android:title="@string/units" android:entries="@array/units" />
<SwitchPreference android:key="frost" android:title="@string/frost" />
<SwitchPreference android:key="rain" android:title="@string/rain" />
<EditTextPreference android:key="city" android:title="@string/city" />
</PreferenceScreen>`,
  'app/src/main/java/garden/GardenActivity.java': `class GardenActivity extends Activity {
  void onCreate(Bundle state) {
    setContentView(R.layout.garden);
    plants.setAdapter(new PlantAdapter());
    if (tab.getText().equals(getString(R.string.beds))) refresh();
  }
  void confirm(Plant plant) {
    new AlertDialog.Builder(this)
      .setTitle(plant.getName())
      .setMessage(R.string.dig)
      .setPositiveButton(android.R.string.ok, dig)
      .setNegativeButton(android.R.string.cancel, null);
  }
}`,
  'app/src/main/java/garden/PlantAdapter.kt': `class PlantAdapter : RecyclerView.Adapter<Row>() {
  fun bind(binding: PlantRowBinding, plant: Plant) {
    binding.name.text = plant.name
    binding.due.text = "\${plant.days} \${getString(R.string.left)}"
  }
}`,
  'app/src/main/java/garden/ShopActivity.kt': `class ShopActivity : Activity() {
  fun onCreate() = setContentView(R.layout.product_row)
  fun ask() = AlertDialog.Builder(this).setTitle(cart.name).setPositiveButton(android.R.string.ok, buy)
}`,
};

describe('a list screen', () => {
  const plant = [
    { text: 'Basil', id: 'name', from: 'android:maxLines="1"', sure: true },
    { text: '3 days left', id: 'due', from: '@+id/due', sure: true },
  ];
  labelledScreen(FILES, [
    {
      view: 'LinearLayout',
      id: 'garden_root',
      children: [
        { id: 'toolbar', children: [{ text: 'My garden', from: '.GardenActivity' }] },
        { id: 'seasons', children: [{ text: 'Spring 2031', from: '@+id/seasons', sure: false }] },
        {
          view: 'Spinner',
          id: 'bed_picker',
          children: [{ text: 'North bed', id: 'android:id/text1', from: '<Spinner' }],
        },
        { text: 'Beds', from: 'android:textStyle="bold"', sure: true },
        { id: 'plants', children: [{ view: 'LinearLayout', id: 'plant', children: plant }] },
        { view: 'Button', text: 'WATER NOW', clickable: true, from: '@style/WaterButton' },
      ],
    },
  ]);
});

describe('a dialog', () => {
  labelledScreen(FILES, [
    { text: 'Basil', id: 'android:id/alertTitle', from: '.setTitle(plant.getName())', sure: false },
    { text: 'Dig it up?', id: 'android:id/message', from: '.setMessage', sure: true },
    { view: 'Button', text: 'CANCEL', id: 'android:id/button2', from: '.setNegativeButton' },
    { view: 'Button', text: 'OK', id: 'android:id/button1', from: 'android.R.string.ok, dig' },
  ]);
});

describe('a preference screen', () => {
  const row = (title, part, from) => ({
    view: 'LinearLayout',
    clickable: true,
    from,
    children: [{ text: title, id: 'android:id/title' }, part],
  });
  const toggle = (from) => ({
    view: 'Switch',
    id: 'android:id/switch_widget',
    checkable: true,
    from,
  });
  labelledScreen(FILES, [
    row('Units', { text: 'Metric', id: 'android:id/summary', from: 'key="units"' }),
    row('Frost warning', toggle('key="frost"'), 'key="frost"'),
    row('Rain warning', toggle('key="rain"')),
    row('City', { text: 'Lyon', id: 'android:id/summary', from: 'key="city"' }),
  ]);
});
