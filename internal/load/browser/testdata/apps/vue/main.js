import { createApp, h } from 'vue';
import { createRouter, createWebHistory, RouterLink, RouterView } from 'vue-router';

const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/', redirect: '/reports/tides' },
    { path: '/reports/:name', component: () => import('./report.js'), props: true },
  ],
});

const App = () => [h('nav', h(RouterLink, { to: '/' }, () => 'Home')), h(RouterView)];

createApp(App).use(router).mount('#root');
