/* An entry imports this before any screen, so that a screen's own rules come later and win. */
import '../ui/style.css';
import '../ui/controls.css';
import '../ui/panels.css';
