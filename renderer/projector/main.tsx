import '../phone/old-browsers';
import './bridge';
import '../shell/base-styles';
import { mount } from '../shell/mount';
import { Projector } from './Projector';

mount(Projector, () => null);
