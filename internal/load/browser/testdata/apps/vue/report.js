import { h, ref } from 'vue';

export default {
  props: ['name'],
  setup(props) {
    const report = ref(null);
    fetch(`/api/reports/${props.name}`).then(async (response) => {
      report.value = await response.json();
      document.title = report.value.title;
    });
    return () => (report.value ? h('article', [h('h1', report.value.title), h('p', report.value.text)]) : h('p', 'Loading…'));
  },
};
