import { lazy, Suspense } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, Link, Navigate, Route, Routes } from 'react-router';

const Report = lazy(() => import('./report.jsx'));

createRoot(document.getElementById('root')).render(
  <BrowserRouter>
    <nav><Link to="/">Home</Link></nav>
    <Suspense fallback={<p>Loading…</p>}>
      <Routes>
        <Route path="/" element={<Navigate to="/reports/tides" replace />} />
        <Route path="/reports/:name" element={<Report />} />
      </Routes>
    </Suspense>
  </BrowserRouter>,
);
